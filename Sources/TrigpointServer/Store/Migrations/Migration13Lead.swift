import Database

extension Migration {
    static let records = Migration(
        14,
        """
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
        """)
}
