import Database
import TrigpointAPI
import TrigpointStore

// Tracks which sign-in or token a device uses, so that revoking the device can revoke that too.

extension DeviceQueries {
    /// Records the credential on the device in every project, because a phone uses one key for all of them.
    ///
    /// Clients enrol their key again whenever they start or send, so this stays current after a new sign-in.
    func recordCredential(_ credential: Credential, asUsedBy device: Device) throws {
        guard let kind: Credential.Kind = try db.value("SELECT kind FROM credentials WHERE id = \(credential.id)")
        else {
            return
        }
        let column: SQL = kind == .signIn ? "sign_in_id" : "token_id"
        try db.run(
            """
            UPDATE devices SET \(column) = \(credential.id)
            WHERE user_id = \(device.user.id) AND fingerprint = \(device.fingerprint) AND revoked_at IS NULL
                AND COALESCE(\(column), '') <> \(credential.id)
            """)
    }

    /// Ends the sign-in and the token with which a device last enrolled its key.
    ///
    /// - Parameter revoker: The credential with which the device is being revoked.
    func endCredentials(ofDevice key: Int64, of user: User.ID, in access: ProjectAccess, revoker: Credential?) throws {
        // Skip guests: they could not sign in again to send what is on their phone, and have no role to misuse.
        let isGuest: SQL = """
            SELECT 1 FROM users WHERE id = \(user) AND password_hash IS NULL
                AND NOT EXISTS (SELECT 1 FROM members WHERE project_key = \(access.key) AND user_id = \(user))
            """
        guard try !db.exists(isGuest) else { return }
        let known: [Token.ID] = try db.rows("SELECT sign_in_id, token_id FROM devices WHERE key = \(key)") {
            try [$0["sign_in_id", as: Token.ID?.self], $0["token_id", as: Token.ID?.self]]
        }.joined().compactMap(\.self)
        // Older stores recorded no credential. In that case, end every sign-in not known to belong to another device.
        let mightBelongToDevice: SQL = """
            kind = \(Credential.Kind.signIn) AND id <> \(revoker?.id.description ?? "") AND NOT EXISTS (
                SELECT 1 FROM devices WHERE devices.user_id = \(user) AND sign_in_id = credentials.id
                    AND fingerprint <> (SELECT fingerprint FROM devices WHERE key = \(key)))
            """
        let belongsToDevice: SQL = known.isEmpty ? mightBelongToDevice : "id IN \(list: known)"
        try db.run("DELETE FROM credentials WHERE user_id = \(user) AND \(belongsToDevice)")
    }
}
