import Database

extension Migration {
    static let passes = Migration(
        11,
        """
        CREATE TABLE passes (
            id TEXT PRIMARY KEY,
            project_key INTEGER NOT NULL REFERENCES projects,
            kind TEXT NOT NULL,
            name TEXT NOT NULL,
            user_id TEXT NOT NULL REFERENCES users,
            secret_hash TEXT NOT NULL UNIQUE,
            created_at INTEGER NOT NULL,
            signed_in_at INTEGER
        ) STRICT;
        CREATE INDEX passes_by_project ON passes (project_key, created_at);

        ALTER TABLE events ADD COLUMN report_status TEXT;
        CREATE INDEX events_by_time ON events (project_key, occurred_at) WHERE report_id IS NOT NULL;
        """)
}
