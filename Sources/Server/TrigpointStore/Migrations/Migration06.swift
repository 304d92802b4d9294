import Database

extension Migration {
    static let mail = Migration(
        6,
        """
        ALTER TABLE jobs ADD COLUMN lane TEXT;
        DROP INDEX jobs_by_time;
        CREATE INDEX jobs_by_kind ON jobs (kind, run_at, key, lane);

        CREATE TABLE shares (
            secret_hash TEXT PRIMARY KEY,
            project_key INTEGER NOT NULL REFERENCES projects,
            reports TEXT NOT NULL,
            sender_id TEXT REFERENCES users,
            expires_at INTEGER NOT NULL
        ) STRICT;

        CREATE TABLE mails (
            key INTEGER PRIMARY KEY,
            project_key INTEGER NOT NULL REFERENCES projects,
            id TEXT NOT NULL,
            sender_id TEXT NOT NULL REFERENCES users,
            subject TEXT NOT NULL,
            message TEXT NOT NULL,
            reports TEXT NOT NULL,
            share_hash TEXT UNIQUE,
            unsent_link TEXT,
            created_at INTEGER NOT NULL,
            UNIQUE (project_key, id)
        ) STRICT;

        CREATE TABLE mail_recipients (
            id TEXT PRIMARY KEY,
            mail_key INTEGER NOT NULL REFERENCES mails ON DELETE CASCADE,
            ordinal INTEGER NOT NULL,
            address TEXT NOT NULL,
            state TEXT NOT NULL,
            attempts INTEGER NOT NULL,
            error TEXT,
            next_attempt_at INTEGER,
            UNIQUE (mail_key, ordinal)
        ) STRICT;
        """)
}
