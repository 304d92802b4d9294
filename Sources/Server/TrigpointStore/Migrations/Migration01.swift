import Database

extension Migration {
    static let first = Migration(
        1,
        """
        CREATE TABLE users (
            id TEXT PRIMARY KEY,
            name TEXT NOT NULL,
            name_key TEXT NOT NULL UNIQUE,
            email TEXT,
            email_key TEXT UNIQUE,
            password_hash TEXT,
            is_admin INTEGER NOT NULL,
            created_at INTEGER NOT NULL
        ) STRICT;

        CREATE TABLE credentials (
            id TEXT PRIMARY KEY,
            user_id TEXT NOT NULL REFERENCES users,
            kind TEXT NOT NULL,
            name TEXT NOT NULL,
            secret_hash TEXT NOT NULL UNIQUE,
            created_at INTEGER NOT NULL,
            last_used_at INTEGER
        ) STRICT;
        CREATE INDEX credentials_by_user ON credentials (user_id);

        CREATE TABLE account_links (
            secret_hash TEXT PRIMARY KEY,
            purpose TEXT NOT NULL,
            user_id TEXT REFERENCES users,
            expires_at INTEGER NOT NULL
        ) STRICT;

        CREATE TABLE rate_limits (
            subject TEXT PRIMARY KEY,
            attempts INTEGER NOT NULL,
            resets_at INTEGER NOT NULL
        ) STRICT;

        CREATE TABLE projects (
            key INTEGER PRIMARY KEY,
            id TEXT NOT NULL UNIQUE,
            slug TEXT NOT NULL UNIQUE,
            name TEXT NOT NULL,
            description TEXT NOT NULL,
            is_public INTEGER NOT NULL,
            time_zone TEXT NOT NULL,
            settings TEXT NOT NULL,
            created_at INTEGER NOT NULL
        ) STRICT;

        CREATE TABLE members (
            project_key INTEGER NOT NULL REFERENCES projects,
            user_id TEXT NOT NULL REFERENCES users,
            role TEXT NOT NULL,
            PRIMARY KEY (project_key, user_id)
        ) STRICT;
        CREATE INDEX members_by_user ON members (user_id);

        CREATE TABLE invitations (
            id TEXT PRIMARY KEY,
            project_key INTEGER NOT NULL REFERENCES projects,
            role TEXT NOT NULL,
            secret_hash TEXT NOT NULL UNIQUE,
            uses_left INTEGER NOT NULL,
            created_by TEXT NOT NULL REFERENCES users,
            expires_at INTEGER NOT NULL
        ) STRICT;

        CREATE TABLE devices (
            key INTEGER PRIMARY KEY,
            id TEXT NOT NULL UNIQUE,
            project_key INTEGER NOT NULL REFERENCES projects,
            user_id TEXT NOT NULL REFERENCES users,
            name TEXT NOT NULL,
            public_key TEXT NOT NULL,
            fingerprint TEXT NOT NULL,
            enrolled_at INTEGER NOT NULL,
            revoked_at INTEGER,
            UNIQUE (project_key, fingerprint)
        ) STRICT;

        CREATE TABLE reports (
            key INTEGER PRIMARY KEY,
            project_key INTEGER NOT NULL REFERENCES projects,
            id TEXT NOT NULL,
            author_id TEXT REFERENCES users,
            submission_digest TEXT NOT NULL,
            title TEXT NOT NULL,
            description TEXT NOT NULL,
            status TEXT NOT NULL,
            fields TEXT NOT NULL,
            search_text TEXT NOT NULL,
            latitude REAL,
            longitude REAL,
            position_source TEXT,
            cell INTEGER,
            town TEXT,
            town_country TEXT,
            town_distance INTEGER,
            taken_local TEXT,
            utc_offset TEXT,
            utc_offset_source TEXT,
            local_date TEXT NOT NULL,
            version INTEGER NOT NULL,
            created_at INTEGER NOT NULL,
            updated_at INTEGER NOT NULL,
            deleted_at INTEGER,
            deleted_by TEXT REFERENCES users,
            UNIQUE (project_key, id)
        ) STRICT;
        CREATE INDEX reports_by_time ON reports (project_key, created_at, key);
        CREATE INDEX reports_by_cell ON reports (project_key, cell);
        CREATE INDEX reports_by_author ON reports (project_key, author_id, created_at, key);
        CREATE INDEX reports_in_bin ON reports (project_key, created_at, key) WHERE deleted_at IS NOT NULL;

        CREATE TABLE originals (
            sha256 TEXT PRIMARY KEY,
            format TEXT NOT NULL,
            byte_count INTEGER NOT NULL,
            width INTEGER NOT NULL,
            height INTEGER NOT NULL,
            render_failure TEXT
        ) STRICT;

        CREATE TABLE photos (
            id TEXT PRIMARY KEY,
            report_key INTEGER NOT NULL REFERENCES reports,
            ordinal INTEGER NOT NULL,
            sha256 TEXT NOT NULL REFERENCES originals,
            file_name TEXT,
            upload_id TEXT,
            capture_record TEXT NOT NULL,
            signature_status TEXT NOT NULL,
            signed_record TEXT,
            signature TEXT,
            public_key TEXT,
            device_id TEXT REFERENCES devices (id),
            UNIQUE (report_key, ordinal)
        ) STRICT;
        CREATE INDEX photos_by_original ON photos (sha256);

        CREATE TABLE uploads (
            id TEXT PRIMARY KEY,
            user_id TEXT NOT NULL REFERENCES users,
            byte_count INTEGER NOT NULL,
            received INTEGER NOT NULL,
            metadata TEXT,
            expires_at INTEGER NOT NULL
        ) STRICT;
        CREATE INDEX uploads_by_user ON uploads (user_id);

        CREATE TABLE upload_segments (
            upload_id TEXT NOT NULL REFERENCES uploads ON DELETE CASCADE,
            start INTEGER NOT NULL,
            sha256 TEXT NOT NULL,
            PRIMARY KEY (upload_id, start)
        ) STRICT;

        CREATE TABLE jobs (
            key INTEGER PRIMARY KEY,
            kind TEXT NOT NULL,
            payload TEXT NOT NULL,
            attempts INTEGER NOT NULL,
            created_at INTEGER NOT NULL,
            run_at INTEGER,
            last_error TEXT
        ) STRICT;
        CREATE INDEX jobs_by_time ON jobs (run_at);

        CREATE TABLE events (
            key INTEGER PRIMARY KEY,
            project_key INTEGER NOT NULL REFERENCES projects,
            action TEXT NOT NULL,
            occurred_at INTEGER NOT NULL,
            actor_id TEXT,
            report_id TEXT,
            member_id TEXT,
            details TEXT NOT NULL
        ) STRICT;
        CREATE INDEX events_by_project ON events (project_key, key);
        CREATE INDEX events_by_report ON events (project_key, report_id, key);
        """)
}
