import Database

extension Migration {
    /// Changes that depend on a project's settings are left to `ProjectUpgrade`, which `upgrade_step` triggers.
    ///
    /// An invitation's creation time is its expiry minus 14 days. The sign-in of an already revoked device is unknown,
    /// so all of its user's sign-ins from before the revocation are deleted, if the user has a password.
    static let safeDefaults = Migration(
        13,
        sqlite: """
            ALTER TABLE projects ADD COLUMN public_fields TEXT NOT NULL DEFAULT '{"keys":[],"kinds":{}}';
            ALTER TABLE projects ADD COLUMN upgrade_step INTEGER;
            ALTER TABLE projects ADD COLUMN upgrade_cursor INTEGER;
            UPDATE projects SET upgrade_step = 0;

            ALTER TABLE reports ADD COLUMN awaits_release INTEGER NOT NULL DEFAULT 0;
            CREATE INDEX reports_to_release ON reports (project_key, key) WHERE awaits_release = 1;

            ALTER TABLE users ADD COLUMN deactivated_at INTEGER;
            ALTER TABLE projects ADD COLUMN deleted_at INTEGER;
            ALTER TABLE events ADD COLUMN changes TEXT;
            CREATE INDEX events_by_actor ON events (actor_id, project_key) WHERE actor_id IS NOT NULL;
            CREATE INDEX photos_by_device ON photos (device_id) WHERE device_id IS NOT NULL;
            CREATE INDEX notifications_by_task ON notifications (task_key) WHERE task_key IS NOT NULL;
            ALTER TABLE webhook_deliveries ADD COLUMN is_redacted INTEGER NOT NULL DEFAULT 0;
            ALTER TABLE map_changes ADD COLUMN is_erased INTEGER NOT NULL DEFAULT 0;
            ALTER TABLE map_changes ADD COLUMN noted_at INTEGER;
            UPDATE reports SET sighting_count = (SELECT COUNT(*) FROM sightings WHERE report_key = reports.key)
            WHERE sighting_count > 0;

            ALTER TABLE invitations ADD COLUMN event_key INTEGER NOT NULL DEFAULT 0;
            UPDATE invitations SET event_key = COALESCE((
                SELECT MIN(key) FROM events WHERE events.project_key = invitations.project_key
                    AND action = 'invitation.created' AND occurred_at = invitations.expires_at - 1209600000
            ), 0);
            ALTER TABLE members ADD COLUMN invitation_id TEXT;


            ALTER TABLE devices ADD COLUMN sign_in_id TEXT;
            ALTER TABLE devices ADD COLUMN token_id TEXT;
            CREATE INDEX devices_by_user ON devices (user_id);
            DELETE FROM credentials WHERE kind = 'sign_in' AND EXISTS (
                SELECT 1 FROM devices JOIN users ON users.id = devices.user_id
                WHERE devices.user_id = credentials.user_id AND devices.revoked_at >= credentials.created_at
                    AND users.password_hash IS NOT NULL
            );

            ALTER TABLE identity ADD COLUMN restored_at INTEGER;
            ALTER TABLE identity ADD COLUMN trusted_time INTEGER;
            ALTER TABLE identity ADD COLUMN clock_doubted_since INTEGER;
            ALTER TABLE identity ADD COLUMN undeclared_proxy TEXT;
            ALTER TABLE identity ADD COLUMN proxy_seen_at INTEGER;

            ALTER TABLE reports ADD COLUMN stamped_at INTEGER;
            CREATE INDEX reports_redated ON reports (stamped_at) WHERE stamped_at IS NOT NULL;

            ALTER TABLE uploads ADD COLUMN project_key INTEGER REFERENCES projects ON DELETE SET NULL;
            CREATE INDEX uploads_by_project ON uploads (project_key) WHERE project_key IS NOT NULL;
            """,
        postgres: """
            ALTER TABLE projects ADD COLUMN public_fields TEXT COLLATE "C" NOT NULL DEFAULT '{"keys":[],"kinds":{}}';
            ALTER TABLE projects ADD COLUMN upgrade_step BIGINT;
            ALTER TABLE projects ADD COLUMN upgrade_cursor BIGINT;
            UPDATE projects SET upgrade_step = 0;
            ALTER TABLE reports ADD COLUMN awaits_release BIGINT NOT NULL DEFAULT 0;
            CREATE INDEX reports_to_release ON reports (project_key, key) WHERE awaits_release = 1;
            ALTER TABLE users ADD COLUMN deactivated_at BIGINT;
            ALTER TABLE projects ADD COLUMN deleted_at BIGINT;
            ALTER TABLE events ADD COLUMN changes TEXT COLLATE "C";
            CREATE INDEX events_by_actor ON events (actor_id, project_key) WHERE actor_id IS NOT NULL;
            CREATE INDEX photos_by_device ON photos (device_id) WHERE device_id IS NOT NULL;
            CREATE INDEX notifications_by_task ON notifications (task_key) WHERE task_key IS NOT NULL;
            ALTER TABLE webhook_deliveries ADD COLUMN is_redacted BIGINT NOT NULL DEFAULT 0;
            ALTER TABLE map_changes ADD COLUMN is_erased BIGINT NOT NULL DEFAULT 0;
            ALTER TABLE map_changes ADD COLUMN noted_at BIGINT;
            UPDATE reports SET sighting_count = (SELECT COUNT(*) FROM sightings WHERE report_key = reports.key)
            WHERE sighting_count > 0;
            ALTER TABLE invitations ADD COLUMN event_key BIGINT NOT NULL DEFAULT 0;
            UPDATE invitations SET event_key = COALESCE((
                SELECT MIN(key) FROM events WHERE events.project_key = invitations.project_key
                    AND action = 'invitation.created' AND occurred_at = invitations.expires_at - 1209600000
            ), 0);
            ALTER TABLE members ADD COLUMN invitation_id TEXT COLLATE "C";
            ALTER TABLE devices ADD COLUMN sign_in_id TEXT COLLATE "C";
            ALTER TABLE devices ADD COLUMN token_id TEXT COLLATE "C";
            CREATE INDEX devices_by_user ON devices (user_id);
            DELETE FROM credentials WHERE kind = 'sign_in' AND EXISTS (
                SELECT 1 FROM devices JOIN users ON users.id = devices.user_id
                WHERE devices.user_id = credentials.user_id AND devices.revoked_at >= credentials.created_at
                    AND users.password_hash IS NOT NULL
            );
            ALTER TABLE identity ADD COLUMN restored_at BIGINT;
            ALTER TABLE identity ADD COLUMN trusted_time BIGINT;
            ALTER TABLE identity ADD COLUMN clock_doubted_since BIGINT;
            ALTER TABLE identity ADD COLUMN undeclared_proxy TEXT COLLATE "C";
            ALTER TABLE identity ADD COLUMN proxy_seen_at BIGINT;
            ALTER TABLE reports ADD COLUMN stamped_at BIGINT;
            CREATE INDEX reports_redated ON reports (stamped_at) WHERE stamped_at IS NOT NULL;
            ALTER TABLE uploads ADD COLUMN project_key BIGINT REFERENCES projects ON DELETE SET NULL DEFERRABLE;
            CREATE INDEX uploads_by_project ON uploads (project_key) WHERE project_key IS NOT NULL;
            """)
}
