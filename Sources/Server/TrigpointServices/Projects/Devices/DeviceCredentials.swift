import Database
import TrigpointAPI
import TrigpointStore

// Which sign-in or token a device holds, so that revoking the device can end it.

extension DeviceQueries {
    /// Clients enrol their key again whenever they start or send, so this follows a phone that signs in anew.
    ///
    /// A phone has one key for all projects, and so the credential is noted in each of them.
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
        // A guest could never sign in again to send what is on their phone, and has no role that could be misused.
        let isGuest: SQL = """
            SELECT 1 FROM users WHERE id = \(user) AND password_hash IS NULL
                AND NOT EXISTS (SELECT 1 FROM members WHERE project_key = \(access.key) AND user_id = \(user))
            """
        guard try !db.exists(isGuest) else { return }
        let known: [Token.ID] = try db.rows("SELECT sign_in_id, token_id FROM devices WHERE key = \(key)") {
            try [$0.next(Token.ID?.self), $0.next(Token.ID?.self)]
        }.joined().compactMap(\.self)
        // Older stores did not note the credential. Then it can be any sign-in that no other device is known to hold.
        let mightBeIts: SQL = """
            kind = \(Credential.Kind.signIn) AND id <> \(revoker?.id.description ?? "") AND NOT EXISTS (
                SELECT 1 FROM devices WHERE devices.user_id = \(user) AND sign_in_id = credentials.id
                    AND fingerprint <> (SELECT fingerprint FROM devices WHERE key = \(key)))
            """
        let isIts: SQL = known.isEmpty ? mightBeIts : "id IN \(list: known)"
        try db.run("DELETE FROM credentials WHERE user_id = \(user) AND \(isIts)")
    }
}
