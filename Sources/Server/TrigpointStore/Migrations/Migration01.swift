import Database

extension Migration {
    static let first = Migration(
        1,
        sqlite: """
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
            """,
        postgres: """
            CREATE TABLE users (
                id TEXT COLLATE "C" PRIMARY KEY,
                name TEXT COLLATE "C" NOT NULL,
                name_key TEXT COLLATE "C" NOT NULL UNIQUE,
                email TEXT COLLATE "C",
                email_key TEXT COLLATE "C" UNIQUE,
                password_hash TEXT COLLATE "C",
                is_admin BIGINT NOT NULL,
                created_at BIGINT NOT NULL
            );
            CREATE TABLE credentials (
                id TEXT COLLATE "C" PRIMARY KEY,
                user_id TEXT COLLATE "C" NOT NULL REFERENCES users DEFERRABLE,
                kind TEXT COLLATE "C" NOT NULL,
                name TEXT COLLATE "C" NOT NULL,
                secret_hash TEXT COLLATE "C" NOT NULL UNIQUE,
                created_at BIGINT NOT NULL,
                last_used_at BIGINT
            );
            CREATE INDEX credentials_by_user ON credentials (user_id);
            CREATE TABLE account_links (
                secret_hash TEXT COLLATE "C" PRIMARY KEY,
                purpose TEXT COLLATE "C" NOT NULL,
                user_id TEXT COLLATE "C" REFERENCES users DEFERRABLE,
                expires_at BIGINT NOT NULL
            );
            CREATE TABLE rate_limits (
                subject TEXT COLLATE "C" PRIMARY KEY,
                attempts BIGINT NOT NULL,
                resets_at BIGINT NOT NULL
            );
            CREATE TABLE projects (
                key BIGINT GENERATED BY DEFAULT AS IDENTITY PRIMARY KEY,
                id TEXT COLLATE "C" NOT NULL UNIQUE,
                slug TEXT COLLATE "C" NOT NULL UNIQUE,
                name TEXT COLLATE "C" NOT NULL,
                description TEXT COLLATE "C" NOT NULL,
                is_public BIGINT NOT NULL,
                time_zone TEXT COLLATE "C" NOT NULL,
                settings TEXT COLLATE "C" NOT NULL,
                created_at BIGINT NOT NULL
            );
            CREATE TABLE members (
                project_key BIGINT NOT NULL REFERENCES projects DEFERRABLE,
                user_id TEXT COLLATE "C" NOT NULL REFERENCES users DEFERRABLE,
                role TEXT COLLATE "C" NOT NULL,
                PRIMARY KEY (project_key, user_id)
            );
            CREATE INDEX members_by_user ON members (user_id);
            CREATE TABLE invitations (
                id TEXT COLLATE "C" PRIMARY KEY,
                project_key BIGINT NOT NULL REFERENCES projects DEFERRABLE,
                role TEXT COLLATE "C" NOT NULL,
                secret_hash TEXT COLLATE "C" NOT NULL UNIQUE,
                uses_left BIGINT NOT NULL,
                created_by TEXT COLLATE "C" NOT NULL REFERENCES users DEFERRABLE,
                expires_at BIGINT NOT NULL
            );
            CREATE TABLE devices (
                key BIGINT GENERATED BY DEFAULT AS IDENTITY PRIMARY KEY,
                id TEXT COLLATE "C" NOT NULL UNIQUE,
                project_key BIGINT NOT NULL REFERENCES projects DEFERRABLE,
                user_id TEXT COLLATE "C" NOT NULL REFERENCES users DEFERRABLE,
                name TEXT COLLATE "C" NOT NULL,
                public_key TEXT COLLATE "C" NOT NULL,
                fingerprint TEXT COLLATE "C" NOT NULL,
                enrolled_at BIGINT NOT NULL,
                revoked_at BIGINT,
                UNIQUE (project_key, fingerprint)
            );
            CREATE TABLE reports (
                key BIGINT GENERATED BY DEFAULT AS IDENTITY PRIMARY KEY,
                project_key BIGINT NOT NULL REFERENCES projects DEFERRABLE,
                id TEXT COLLATE "C" NOT NULL,
                author_id TEXT COLLATE "C" REFERENCES users DEFERRABLE,
                submission_digest TEXT COLLATE "C" NOT NULL,
                title TEXT COLLATE "C" NOT NULL,
                description TEXT COLLATE "C" NOT NULL,
                status TEXT COLLATE "C" NOT NULL,
                fields TEXT COLLATE "C" NOT NULL,
                search_text TEXT COLLATE "C" NOT NULL,
                latitude DOUBLE PRECISION,
                longitude DOUBLE PRECISION,
                position_source TEXT COLLATE "C",
                cell BIGINT,
                town TEXT COLLATE "C",
                town_country TEXT COLLATE "C",
                town_distance BIGINT,
                taken_local TEXT COLLATE "C",
                utc_offset TEXT COLLATE "C",
                utc_offset_source TEXT COLLATE "C",
                local_date TEXT COLLATE "C" NOT NULL,
                version BIGINT NOT NULL,
                created_at BIGINT NOT NULL,
                updated_at BIGINT NOT NULL,
                deleted_at BIGINT,
                deleted_by TEXT COLLATE "C" REFERENCES users DEFERRABLE,
                UNIQUE (project_key, id)
            );
            CREATE INDEX reports_by_time ON reports (project_key, created_at, key);
            CREATE INDEX reports_by_cell ON reports (project_key, cell);
            CREATE INDEX reports_by_author ON reports (project_key, author_id, created_at, key);
            CREATE INDEX reports_in_bin ON reports (project_key, created_at, key) WHERE deleted_at IS NOT NULL;
            CREATE TABLE originals (
                sha256 TEXT COLLATE "C" PRIMARY KEY,
                format TEXT COLLATE "C" NOT NULL,
                byte_count BIGINT NOT NULL,
                width BIGINT NOT NULL,
                height BIGINT NOT NULL,
                render_failure TEXT COLLATE "C"
            );
            CREATE TABLE photos (
                id TEXT COLLATE "C" PRIMARY KEY,
                report_key BIGINT NOT NULL REFERENCES reports DEFERRABLE,
                ordinal BIGINT NOT NULL,
                sha256 TEXT COLLATE "C" NOT NULL REFERENCES originals DEFERRABLE,
                file_name TEXT COLLATE "C",
                upload_id TEXT COLLATE "C",
                capture_record TEXT COLLATE "C" NOT NULL,
                signature_status TEXT COLLATE "C" NOT NULL,
                signed_record TEXT COLLATE "C",
                signature TEXT COLLATE "C",
                public_key TEXT COLLATE "C",
                device_id TEXT COLLATE "C" REFERENCES devices (id) DEFERRABLE,
                UNIQUE (report_key, ordinal)
            );
            CREATE INDEX photos_by_original ON photos (sha256);
            CREATE TABLE uploads (
                id TEXT COLLATE "C" PRIMARY KEY,
                user_id TEXT COLLATE "C" NOT NULL REFERENCES users DEFERRABLE,
                byte_count BIGINT NOT NULL,
                received BIGINT NOT NULL,
                metadata TEXT COLLATE "C",
                expires_at BIGINT NOT NULL
            );
            CREATE INDEX uploads_by_user ON uploads (user_id);
            CREATE TABLE upload_segments (
                upload_id TEXT COLLATE "C" NOT NULL REFERENCES uploads ON DELETE CASCADE DEFERRABLE,
                start BIGINT NOT NULL,
                sha256 TEXT COLLATE "C" NOT NULL,
                PRIMARY KEY (upload_id, start)
            );
            CREATE TABLE jobs (
                key BIGINT GENERATED BY DEFAULT AS IDENTITY PRIMARY KEY,
                kind TEXT COLLATE "C" NOT NULL,
                payload TEXT COLLATE "C" NOT NULL,
                attempts BIGINT NOT NULL,
                created_at BIGINT NOT NULL,
                run_at BIGINT,
                last_error TEXT COLLATE "C"
            );
            CREATE INDEX jobs_by_time ON jobs (run_at);
            CREATE TABLE events (
                key BIGINT GENERATED BY DEFAULT AS IDENTITY PRIMARY KEY,
                project_key BIGINT NOT NULL REFERENCES projects DEFERRABLE,
                action TEXT COLLATE "C" NOT NULL,
                occurred_at BIGINT NOT NULL,
                actor_id TEXT COLLATE "C",
                report_id TEXT COLLATE "C",
                member_id TEXT COLLATE "C",
                details TEXT COLLATE "C" NOT NULL
            );
            CREATE INDEX events_by_project ON events (project_key, key);
            CREATE INDEX events_by_report ON events (project_key, report_id, key);
            """)
}
