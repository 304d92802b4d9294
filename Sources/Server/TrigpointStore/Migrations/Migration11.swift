import Database

extension Migration {
    static let integrationKeys = Migration(
        11,
        sqlite: """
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
            """,
        postgres: """
            CREATE TABLE passes (
                id TEXT COLLATE "C" PRIMARY KEY,
                project_key BIGINT NOT NULL REFERENCES projects DEFERRABLE,
                kind TEXT COLLATE "C" NOT NULL,
                name TEXT COLLATE "C" NOT NULL,
                user_id TEXT COLLATE "C" NOT NULL REFERENCES users DEFERRABLE,
                secret_hash TEXT COLLATE "C" NOT NULL UNIQUE,
                created_at BIGINT NOT NULL,
                signed_in_at BIGINT
            );
            CREATE INDEX passes_by_project ON passes (project_key, created_at);
            ALTER TABLE events ADD COLUMN report_status TEXT COLLATE "C";
            CREATE INDEX events_by_time ON events (project_key, occurred_at) WHERE report_id IS NOT NULL;
            """)
}
