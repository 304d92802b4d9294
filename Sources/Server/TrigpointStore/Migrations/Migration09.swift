import Database

extension Migration {
    /// A flag's `comment_key` is 0 if it is about the report itself. `feed_cell` is `cell` divided by 4^10, which is
    /// ten levels coarser.
    static let community = Migration(
        9,
        sqlite: """
            UPDATE projects SET settings = json_set(settings, '$.features',
                json('["feed","places","looks","votes","comments","flags","licences"]'))
            WHERE json_extract(settings, '$.statuses') = '["published"]';

            ALTER TABLE users ADD COLUMN is_guest INTEGER NOT NULL DEFAULT 0;
            ALTER TABLE users ADD COLUMN display_name TEXT NOT NULL DEFAULT '';
            ALTER TABLE users ADD COLUMN bio TEXT NOT NULL DEFAULT '';
            ALTER TABLE users ADD COLUMN portrait_id TEXT;
            ALTER TABLE users ADD COLUMN notification_mail TEXT NOT NULL DEFAULT 'off';
            ALTER TABLE users ADD COLUMN deleted_at INTEGER;

            CREATE TABLE participants (
                project_key INTEGER NOT NULL REFERENCES projects,
                user_id TEXT NOT NULL REFERENCES users,
                state TEXT NOT NULL,
                PRIMARY KEY (project_key, user_id)
            ) STRICT, WITHOUT ROWID;

            CREATE TABLE places (
                key INTEGER PRIMARY KEY,
                project_key INTEGER NOT NULL REFERENCES projects,
                id TEXT NOT NULL,
                name TEXT NOT NULL,
                name_key TEXT NOT NULL,
                address TEXT NOT NULL,
                address_key TEXT NOT NULL,
                latitude REAL NOT NULL,
                longitude REAL NOT NULL,
                is_official INTEGER NOT NULL,
                UNIQUE (project_key, id)
            ) STRICT;
            CREATE INDEX places_by_name ON places (project_key, name_key, key);
            CREATE INDEX places_by_position ON places (project_key, latitude, longitude);
            CREATE TABLE follows (
                place_key INTEGER NOT NULL REFERENCES places ON DELETE CASCADE,
                user_id TEXT NOT NULL REFERENCES users,
                PRIMARY KEY (place_key, user_id)
            ) STRICT, WITHOUT ROWID;
            CREATE TABLE addresses (query TEXT PRIMARY KEY, results TEXT NOT NULL, expires_at INTEGER NOT NULL) STRICT;

            ALTER TABLE reports ADD COLUMN withheld TEXT;
            ALTER TABLE reports ADD COLUMN is_cleared INTEGER NOT NULL DEFAULT 0;
            ALTER TABLE reports ADD COLUMN place_key INTEGER REFERENCES places ON DELETE SET NULL;
            ALTER TABLE reports ADD COLUMN licence TEXT;
            ALTER TABLE reports ADD COLUMN up_votes INTEGER NOT NULL DEFAULT 0;
            ALTER TABLE reports ADD COLUMN down_votes INTEGER NOT NULL DEFAULT 0;
            ALTER TABLE reports ADD COLUMN comment_count INTEGER NOT NULL DEFAULT 0;
            ALTER TABLE reports ADD COLUMN view_count INTEGER NOT NULL DEFAULT 0;
            ALTER TABLE reports ADD COLUMN public_latitude REAL;
            ALTER TABLE reports ADD COLUMN public_longitude REAL;
            ALTER TABLE reports ADD COLUMN public_cell INTEGER;
            ALTER TABLE reports ADD COLUMN feed_cell INTEGER NOT NULL DEFAULT -1;
            ALTER TABLE reports ADD COLUMN standing REAL NOT NULL DEFAULT 0;
            UPDATE reports SET public_latitude = latitude, public_longitude = longitude, public_cell = cell,
                feed_cell = COALESCE(cell / 1048576, -1), standing = created_at / 86400000.0;

            DROP INDEX reports_by_time;
            CREATE INDEX reports_by_time
                ON reports (project_key, created_at, key, deleted_at, withheld, status, form, local_date);
            DROP INDEX reports_by_cell;
            CREATE INDEX reports_by_cell ON reports (project_key, cell, deleted_at, withheld, latitude, longitude);
            CREATE INDEX reports_by_standing
                ON reports (project_key, feed_cell, standing, key, deleted_at, withheld, public_latitude, public_longitude);
            CREATE INDEX reports_by_place ON reports (place_key, created_at, key) WHERE place_key IS NOT NULL;
            CREATE INDEX reports_withheld ON reports (project_key, withheld) WHERE withheld IS NOT NULL;
            CREATE INDEX reports_liked ON reports (project_key, (up_votes - down_votes)) WHERE up_votes > down_votes;
            CREATE INDEX reports_licensed ON reports (project_key, created_at) WHERE licence IS NOT NULL;

            CREATE TABLE feed_cells (
                project_key INTEGER NOT NULL,
                level INTEGER NOT NULL,
                cell INTEGER NOT NULL,
                best_standing REAL NOT NULL,
                PRIMARY KEY (project_key, level, cell)
            ) STRICT, WITHOUT ROWID;
            INSERT INTO feed_cells
            SELECT project_key, value, feed_cell >> (32 - 2 * value), MAX(standing)
            FROM reports, json_each('[2,4,6,8,10,12,14,16]') WHERE feed_cell >= 0 GROUP BY 1, 2, 3;
            CREATE TABLE standing_changes (
                key INTEGER PRIMARY KEY,
                report_key INTEGER NOT NULL REFERENCES reports,
                former_standing REAL NOT NULL,
                changed_at INTEGER NOT NULL
            ) STRICT;

            ALTER TABLE photos ADD COLUMN retouch TEXT;
            ALTER TABLE photos ADD COLUMN imposed_blackouts TEXT NOT NULL DEFAULT '[]';

            CREATE TABLE votes (
                report_key INTEGER NOT NULL REFERENCES reports,
                user_id TEXT NOT NULL REFERENCES users,
                value INTEGER NOT NULL,
                PRIMARY KEY (report_key, user_id)
            ) STRICT, WITHOUT ROWID;
            CREATE INDEX votes_by_user ON votes (user_id);

            CREATE TABLE comments (
                key INTEGER PRIMARY KEY,
                report_key INTEGER NOT NULL REFERENCES reports,
                id TEXT NOT NULL,
                author_id TEXT NOT NULL REFERENCES users,
                text TEXT NOT NULL,
                withheld TEXT,
                is_cleared INTEGER NOT NULL,
                created_at INTEGER NOT NULL,
                deleted_at INTEGER,
                UNIQUE (report_key, id)
            ) STRICT;
            CREATE INDEX comments_by_author ON comments (author_id);
            CREATE INDEX comments_withheld ON comments (withheld) WHERE withheld IS NOT NULL;

            CREATE TABLE flags (
                report_key INTEGER NOT NULL REFERENCES reports,
                comment_key INTEGER NOT NULL,
                user_id TEXT NOT NULL REFERENCES users,
                project_key INTEGER NOT NULL REFERENCES projects,
                reason TEXT NOT NULL,
                counts INTEGER NOT NULL,
                created_at INTEGER NOT NULL,
                settled_at INTEGER,
                PRIMARY KEY (report_key, comment_key, user_id)
            ) STRICT;
            CREATE INDEX flags_unsettled ON flags (project_key) WHERE settled_at IS NULL;

            CREATE TABLE feedback (
                key INTEGER PRIMARY KEY,
                project_key INTEGER NOT NULL REFERENCES projects,
                author_id TEXT REFERENCES users,
                text TEXT NOT NULL,
                created_at INTEGER NOT NULL
            ) STRICT;
            CREATE INDEX feedback_by_project ON feedback (project_key, key);

            CREATE TABLE daily_counts (
                project_key INTEGER NOT NULL REFERENCES projects,
                day TEXT NOT NULL,
                posts INTEGER NOT NULL,
                people INTEGER NOT NULL,
                views INTEGER NOT NULL,
                PRIMARY KEY (project_key, day)
            ) STRICT, WITHOUT ROWID;

            CREATE TABLE notifications (
                key INTEGER PRIMARY KEY,
                user_id TEXT NOT NULL REFERENCES users,
                project_key INTEGER NOT NULL REFERENCES projects,
                kind TEXT NOT NULL,
                action TEXT NOT NULL,
                detail TEXT,
                actor_id TEXT REFERENCES users,
                report_key INTEGER REFERENCES reports,
                comment_key INTEGER REFERENCES comments,
                task_key INTEGER REFERENCES tasks,
                created_at INTEGER NOT NULL,
                read_at INTEGER
            ) STRICT;
            CREATE INDEX notifications_by_user ON notifications (user_id, key);
            CREATE INDEX notifications_unread ON notifications (user_id) WHERE read_at IS NULL;

            CREATE TABLE push_subscriptions (
                credential_id TEXT PRIMARY KEY REFERENCES credentials ON DELETE CASCADE,
                endpoint TEXT NOT NULL UNIQUE,
                p256dh TEXT NOT NULL,
                auth TEXT NOT NULL
            ) STRICT;
            """,
        postgres: """
            ALTER TABLE users ADD COLUMN is_guest BIGINT NOT NULL DEFAULT 0;
            ALTER TABLE users ADD COLUMN display_name TEXT COLLATE "C" NOT NULL DEFAULT '';
            ALTER TABLE users ADD COLUMN bio TEXT COLLATE "C" NOT NULL DEFAULT '';
            ALTER TABLE users ADD COLUMN portrait_id TEXT COLLATE "C";
            ALTER TABLE users ADD COLUMN notification_mail TEXT COLLATE "C" NOT NULL DEFAULT 'off';
            ALTER TABLE users ADD COLUMN deleted_at BIGINT;
            CREATE TABLE participants (
                project_key BIGINT NOT NULL REFERENCES projects DEFERRABLE,
                user_id TEXT COLLATE "C" NOT NULL REFERENCES users DEFERRABLE,
                state TEXT COLLATE "C" NOT NULL,
                PRIMARY KEY (project_key, user_id)
            );
            CREATE TABLE places (
                key BIGINT GENERATED BY DEFAULT AS IDENTITY PRIMARY KEY,
                project_key BIGINT NOT NULL REFERENCES projects DEFERRABLE,
                id TEXT COLLATE "C" NOT NULL,
                name TEXT COLLATE "C" NOT NULL,
                name_key TEXT COLLATE "C" NOT NULL,
                address TEXT COLLATE "C" NOT NULL,
                address_key TEXT COLLATE "C" NOT NULL,
                latitude DOUBLE PRECISION NOT NULL,
                longitude DOUBLE PRECISION NOT NULL,
                is_official BIGINT NOT NULL,
                UNIQUE (project_key, id)
            );
            CREATE INDEX places_by_name ON places (project_key, name_key, key);
            CREATE INDEX places_by_position ON places (project_key, latitude, longitude);
            CREATE TABLE follows (
                place_key BIGINT NOT NULL REFERENCES places ON DELETE CASCADE DEFERRABLE,
                user_id TEXT COLLATE "C" NOT NULL REFERENCES users DEFERRABLE,
                PRIMARY KEY (place_key, user_id)
            );
            CREATE TABLE addresses (query TEXT COLLATE "C" PRIMARY KEY, results TEXT COLLATE "C" NOT NULL, expires_at
                BIGINT NOT NULL);
            ALTER TABLE reports ADD COLUMN withheld TEXT COLLATE "C";
            ALTER TABLE reports ADD COLUMN is_cleared BIGINT NOT NULL DEFAULT 0;
            ALTER TABLE reports ADD COLUMN place_key BIGINT REFERENCES places ON DELETE SET NULL DEFERRABLE;
            ALTER TABLE reports ADD COLUMN licence TEXT COLLATE "C";
            ALTER TABLE reports ADD COLUMN up_votes BIGINT NOT NULL DEFAULT 0;
            ALTER TABLE reports ADD COLUMN down_votes BIGINT NOT NULL DEFAULT 0;
            ALTER TABLE reports ADD COLUMN comment_count BIGINT NOT NULL DEFAULT 0;
            ALTER TABLE reports ADD COLUMN view_count BIGINT NOT NULL DEFAULT 0;
            ALTER TABLE reports ADD COLUMN public_latitude DOUBLE PRECISION;
            ALTER TABLE reports ADD COLUMN public_longitude DOUBLE PRECISION;
            ALTER TABLE reports ADD COLUMN public_cell BIGINT;
            ALTER TABLE reports ADD COLUMN feed_cell BIGINT NOT NULL DEFAULT -1;
            ALTER TABLE reports ADD COLUMN standing DOUBLE PRECISION NOT NULL DEFAULT 0;
            DROP INDEX reports_by_time;
            CREATE INDEX reports_by_time
                ON reports (project_key, created_at, key, deleted_at, withheld, status, form, local_date);
            DROP INDEX reports_by_cell;
            CREATE INDEX reports_by_cell ON reports (project_key, cell, deleted_at, withheld, latitude, longitude);
            CREATE INDEX reports_by_standing
                ON reports (project_key, feed_cell, standing, key, deleted_at, withheld, public_latitude,
                    public_longitude);
            CREATE INDEX reports_by_place ON reports (place_key, created_at, key) WHERE place_key IS NOT NULL;
            CREATE INDEX reports_withheld ON reports (project_key, withheld) WHERE withheld IS NOT NULL;
            CREATE INDEX reports_liked ON reports (project_key, (up_votes - down_votes)) WHERE up_votes > down_votes;
            CREATE INDEX reports_licensed ON reports (project_key, created_at) WHERE licence IS NOT NULL;
            CREATE TABLE feed_cells (
                project_key BIGINT NOT NULL,
                level BIGINT NOT NULL,
                cell BIGINT NOT NULL,
                best_standing DOUBLE PRECISION NOT NULL,
                PRIMARY KEY (project_key, level, cell)
            );
            CREATE TABLE standing_changes (
                key BIGINT GENERATED BY DEFAULT AS IDENTITY PRIMARY KEY,
                report_key BIGINT NOT NULL REFERENCES reports DEFERRABLE,
                former_standing DOUBLE PRECISION NOT NULL,
                changed_at BIGINT NOT NULL
            );
            ALTER TABLE photos ADD COLUMN retouch TEXT COLLATE "C";
            ALTER TABLE photos ADD COLUMN imposed_blackouts TEXT COLLATE "C" NOT NULL DEFAULT '[]';
            CREATE TABLE votes (
                report_key BIGINT NOT NULL REFERENCES reports DEFERRABLE,
                user_id TEXT COLLATE "C" NOT NULL REFERENCES users DEFERRABLE,
                value BIGINT NOT NULL,
                PRIMARY KEY (report_key, user_id)
            );
            CREATE INDEX votes_by_user ON votes (user_id);
            CREATE TABLE comments (
                key BIGINT GENERATED BY DEFAULT AS IDENTITY PRIMARY KEY,
                report_key BIGINT NOT NULL REFERENCES reports DEFERRABLE,
                id TEXT COLLATE "C" NOT NULL,
                author_id TEXT COLLATE "C" NOT NULL REFERENCES users DEFERRABLE,
                text TEXT COLLATE "C" NOT NULL,
                withheld TEXT COLLATE "C",
                is_cleared BIGINT NOT NULL,
                created_at BIGINT NOT NULL,
                deleted_at BIGINT,
                UNIQUE (report_key, id)
            );
            CREATE INDEX comments_by_author ON comments (author_id);
            CREATE INDEX comments_withheld ON comments (withheld) WHERE withheld IS NOT NULL;
            CREATE TABLE flags (
                report_key BIGINT NOT NULL REFERENCES reports DEFERRABLE,
                comment_key BIGINT NOT NULL,
                user_id TEXT COLLATE "C" NOT NULL REFERENCES users DEFERRABLE,
                project_key BIGINT NOT NULL REFERENCES projects DEFERRABLE,
                reason TEXT COLLATE "C" NOT NULL,
                counts BIGINT NOT NULL,
                created_at BIGINT NOT NULL,
                settled_at BIGINT,
                PRIMARY KEY (report_key, comment_key, user_id)
            );
            CREATE INDEX flags_unsettled ON flags (project_key) WHERE settled_at IS NULL;
            CREATE TABLE feedback (
                key BIGINT GENERATED BY DEFAULT AS IDENTITY PRIMARY KEY,
                project_key BIGINT NOT NULL REFERENCES projects DEFERRABLE,
                author_id TEXT COLLATE "C" REFERENCES users DEFERRABLE,
                text TEXT COLLATE "C" NOT NULL,
                created_at BIGINT NOT NULL
            );
            CREATE INDEX feedback_by_project ON feedback (project_key, key);
            CREATE TABLE daily_counts (
                project_key BIGINT NOT NULL REFERENCES projects DEFERRABLE,
                day TEXT COLLATE "C" NOT NULL,
                posts BIGINT NOT NULL,
                people BIGINT NOT NULL,
                views BIGINT NOT NULL,
                PRIMARY KEY (project_key, day)
            );
            CREATE TABLE notifications (
                key BIGINT GENERATED BY DEFAULT AS IDENTITY PRIMARY KEY,
                user_id TEXT COLLATE "C" NOT NULL REFERENCES users DEFERRABLE,
                project_key BIGINT NOT NULL REFERENCES projects DEFERRABLE,
                kind TEXT COLLATE "C" NOT NULL,
                action TEXT COLLATE "C" NOT NULL,
                detail TEXT COLLATE "C",
                actor_id TEXT COLLATE "C" REFERENCES users DEFERRABLE,
                report_key BIGINT REFERENCES reports DEFERRABLE,
                comment_key BIGINT REFERENCES comments DEFERRABLE,
                task_key BIGINT REFERENCES tasks DEFERRABLE,
                created_at BIGINT NOT NULL,
                read_at BIGINT
            );
            CREATE INDEX notifications_by_user ON notifications (user_id, key);
            CREATE INDEX notifications_unread ON notifications (user_id) WHERE read_at IS NULL;
            CREATE TABLE push_subscriptions (
                credential_id TEXT COLLATE "C" PRIMARY KEY REFERENCES credentials ON DELETE CASCADE DEFERRABLE,
                endpoint TEXT COLLATE "C" NOT NULL UNIQUE,
                p256dh TEXT COLLATE "C" NOT NULL,
                auth TEXT COLLATE "C" NOT NULL
            );
            """)
}
