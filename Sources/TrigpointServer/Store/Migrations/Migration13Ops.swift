import Database

extension Migration {
    static let operation = Migration(
        14,
        """
        ALTER TABLE identity ADD COLUMN restored_at INTEGER;
        ALTER TABLE identity ADD COLUMN trusted_time INTEGER;
        ALTER TABLE identity ADD COLUMN clock_doubted_since INTEGER;
        ALTER TABLE identity ADD COLUMN undeclared_proxy TEXT;
        ALTER TABLE identity ADD COLUMN proxy_seen_at INTEGER;

        ALTER TABLE reports ADD COLUMN stamped_at INTEGER;
        CREATE INDEX reports_redated ON reports (stamped_at) WHERE stamped_at IS NOT NULL;

        ALTER TABLE uploads ADD COLUMN project_key INTEGER REFERENCES projects ON DELETE SET NULL;
        CREATE INDEX uploads_by_project ON uploads (project_key) WHERE project_key IS NOT NULL;
        """)
}
