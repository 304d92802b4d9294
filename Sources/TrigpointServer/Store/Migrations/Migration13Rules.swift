import Database

extension Migration {
    /// Invitations learn their place in the history, and devices the credentials that they use. Projects are
    /// marked for `repairWaitingProject`, which needs their settings.
    ///
    /// An invitation lasts 14 days, which tells when it was made. It is not known which sign-in a device had that was
    /// revoked earlier, so all of its user's sign-ins from before the revocation end, if the user has a password.
    static let rules = Migration(
        13,
        """
        ALTER TABLE invitations ADD COLUMN event_key INTEGER NOT NULL DEFAULT 0;
        UPDATE invitations SET event_key = COALESCE((
            SELECT MIN(key) FROM events WHERE events.project_key = invitations.project_key
                AND action = 'invitation.created' AND occurred_at = invitations.expires_at - 1209600000
        ), 0);
        ALTER TABLE members ADD COLUMN invitation_id TEXT;

        ALTER TABLE projects ADD COLUMN awaits_repair INTEGER NOT NULL DEFAULT 0;
        UPDATE projects SET awaits_repair = 1;

        ALTER TABLE devices ADD COLUMN sign_in_id TEXT;
        ALTER TABLE devices ADD COLUMN token_id TEXT;
        CREATE INDEX devices_by_user ON devices (user_id);
        DELETE FROM credentials WHERE kind = 'sign_in' AND EXISTS (
            SELECT 1 FROM devices JOIN users ON users.id = devices.user_id
            WHERE devices.user_id = credentials.user_id AND devices.revoked_at >= credentials.created_at
                AND users.password_hash IS NOT NULL
        );
        """)
}
