import Database

extension Migration {
    /// The “original” of `reports_by_original` is the report that a duplicate repeats. `latitudes` and `longitudes`
    /// are sums.
    static let litter = Migration(
        10,
        sqlite: """
            UPDATE projects SET settings = json_set(settings,
                '$.features', json((SELECT json_group_array(value) FROM (
                    SELECT value FROM json_each(settings, '$.features')
                    UNION SELECT value FROM json_each('["map","clean_ups","tasks"]')))),
                '$.status_meanings',
                json('{"scheduled":"scheduled","cleaned":"cleaned","duplicate":"duplicate","rejected":"rejected"}'))
            WHERE json_extract(settings, '$.statuses') = '["open","scheduled","cleaned","duplicate","rejected"]';
            ALTER TABLE projects ADD COLUMN first_change INTEGER NOT NULL DEFAULT 0;
            ALTER TABLE projects ADD COLUMN last_change INTEGER NOT NULL DEFAULT 0;
            ALTER TABLE projects ADD COLUMN import_salt TEXT;
            ALTER TABLE users ADD COLUMN is_anonymous INTEGER NOT NULL DEFAULT 0;

            ALTER TABLE reports ADD COLUMN cleaned_at INTEGER;
            ALTER TABLE reports ADD COLUMN duplicate_of INTEGER REFERENCES reports;
            ALTER TABLE reports ADD COLUMN subject_key INTEGER REFERENCES reports;
            ALTER TABLE reports ADD COLUMN sighting_count INTEGER NOT NULL DEFAULT 0;
            ALTER TABLE reports ADD COLUMN last_seen_at INTEGER;
            ALTER TABLE reports ADD COLUMN mapped_latitude REAL;
            ALTER TABLE reports ADD COLUMN mapped_longitude REAL;
            ALTER TABLE reports ADD COLUMN mapped_status TEXT;
            UPDATE reports SET cleaned_at = COALESCE((
                SELECT MAX(occurred_at) FROM events
                WHERE events.project_key = reports.project_key AND report_id = reports.id AND details LIKE '%"status"%'
            ), updated_at) WHERE status = 'cleaned';
            UPDATE reports SET mapped_latitude = latitude, mapped_longitude = longitude, mapped_status = status
            WHERE cell IS NOT NULL AND deleted_at IS NULL AND withheld IS NULL;

            DROP INDEX reports_by_time;
            CREATE INDEX reports_by_time
                ON reports (project_key, created_at, key, deleted_at, withheld, status, form, local_date, latitude, longitude);
            DROP INDEX reports_by_cell;
            CREATE INDEX reports_by_cell
                ON reports (project_key, cell, deleted_at, withheld, latitude, longitude, status, created_at, cleaned_at);
            DROP INDEX reports_by_author;
            CREATE INDEX reports_by_author ON reports (project_key, author_id, created_at, key) WHERE author_id IS NOT NULL;
            CREATE INDEX reports_by_original ON reports (duplicate_of) WHERE duplicate_of IS NOT NULL;
            CREATE INDEX reports_by_subject ON reports (subject_key) WHERE subject_key IS NOT NULL;

            CREATE TABLE map_cells (
                project_key INTEGER NOT NULL,
                is_rounded INTEGER NOT NULL,
                level INTEGER NOT NULL,
                cell INTEGER NOT NULL,
                status TEXT NOT NULL,
                total INTEGER NOT NULL,
                newest INTEGER NOT NULL,
                latitudes REAL NOT NULL,
                longitudes REAL NOT NULL,
                west REAL NOT NULL,
                south REAL NOT NULL,
                east REAL NOT NULL,
                north REAL NOT NULL,
                PRIMARY KEY (project_key, is_rounded, level, cell, status)
            ) STRICT, WITHOUT ROWID;
            INSERT INTO map_cells
            SELECT project_key, is_rounded, value, cell >> (52 - 2 * value), status, COUNT(*), MAX(report_key),
                SUM(latitude), SUM(longitude), MIN(longitude), MIN(latitude), MAX(longitude), MAX(latitude)
            FROM (
                SELECT project_key, 0 AS is_rounded, key AS report_key, status, cell, latitude, longitude FROM reports
                WHERE mapped_status IS NOT NULL
                UNION ALL
                SELECT project_key, 1, key, status, public_cell, public_latitude, public_longitude FROM reports
                WHERE mapped_status IS NOT NULL AND project_key IN (
                    SELECT key FROM projects WHERE json_extract(settings, '$.community.rounding_m') IS NOT NULL)
            ), json_each('[2,3,4,5,6,7,8,9,10,11,12,13,14,15,16]') GROUP BY 1, 2, 3, 4, 5;

            CREATE TABLE map_changes (
                project_key INTEGER NOT NULL,
                number INTEGER NOT NULL,
                report_key INTEGER NOT NULL,
                latitude REAL NOT NULL,
                longitude REAL NOT NULL,
                PRIMARY KEY (project_key, number)
            ) STRICT, WITHOUT ROWID;

            CREATE TABLE sightings (
                report_key INTEGER NOT NULL REFERENCES reports,
                user_id TEXT NOT NULL REFERENCES users,
                PRIMARY KEY (report_key, user_id)
            ) STRICT, WITHOUT ROWID;

            CREATE TABLE rounds (
                key INTEGER PRIMARY KEY,
                project_key INTEGER NOT NULL REFERENCES projects,
                id TEXT NOT NULL,
                digest TEXT NOT NULL,
                name TEXT NOT NULL,
                created_at INTEGER NOT NULL,
                UNIQUE (project_key, id)
            ) STRICT;
            ALTER TABLE tasks ADD COLUMN round_key INTEGER REFERENCES rounds;
            ALTER TABLE tasks ADD COLUMN stop INTEGER;
            ALTER TABLE tasks ADD COLUMN subject_key INTEGER REFERENCES reports;
            CREATE INDEX tasks_by_round ON tasks (round_key, stop) WHERE round_key IS NOT NULL;
            CREATE INDEX tasks_by_subject ON tasks (subject_key) WHERE subject_key IS NOT NULL;

            CREATE TABLE imports (
                id TEXT PRIMARY KEY,
                project_key INTEGER NOT NULL REFERENCES projects,
                user_id TEXT NOT NULL REFERENCES users,
                outcome TEXT NOT NULL,
                expires_at INTEGER NOT NULL
            ) STRICT;
            CREATE TABLE awaited_photos (
                report_key INTEGER NOT NULL REFERENCES reports,
                ordinal INTEGER NOT NULL,
                import_id TEXT NOT NULL,
                name TEXT NOT NULL,
                PRIMARY KEY (report_key, ordinal)
            ) STRICT, WITHOUT ROWID;
            CREATE INDEX awaited_photos_by_name ON awaited_photos (import_id, name);
            """,
        postgres: """
            ALTER TABLE projects ADD COLUMN first_change BIGINT NOT NULL DEFAULT 0;
            ALTER TABLE projects ADD COLUMN last_change BIGINT NOT NULL DEFAULT 0;
            ALTER TABLE projects ADD COLUMN import_salt TEXT COLLATE "C";
            ALTER TABLE users ADD COLUMN is_anonymous BIGINT NOT NULL DEFAULT 0;
            ALTER TABLE reports ADD COLUMN cleaned_at BIGINT;
            ALTER TABLE reports ADD COLUMN duplicate_of BIGINT REFERENCES reports DEFERRABLE;
            ALTER TABLE reports ADD COLUMN subject_key BIGINT REFERENCES reports DEFERRABLE;
            ALTER TABLE reports ADD COLUMN sighting_count BIGINT NOT NULL DEFAULT 0;
            ALTER TABLE reports ADD COLUMN last_seen_at BIGINT;
            ALTER TABLE reports ADD COLUMN mapped_latitude DOUBLE PRECISION;
            ALTER TABLE reports ADD COLUMN mapped_longitude DOUBLE PRECISION;
            ALTER TABLE reports ADD COLUMN mapped_status TEXT COLLATE "C";
            DROP INDEX reports_by_time;
            CREATE INDEX reports_by_time
                ON reports (project_key, created_at, key, deleted_at, withheld, status, form, local_date, latitude,
                    longitude);
            DROP INDEX reports_by_cell;
            CREATE INDEX reports_by_cell
                ON reports (project_key, cell, deleted_at, withheld, latitude, longitude, status, created_at,
                    cleaned_at);
            DROP INDEX reports_by_author;
            CREATE INDEX reports_by_author ON reports (project_key, author_id, created_at, key) WHERE author_id IS NOT
                NULL;
            CREATE INDEX reports_by_original ON reports (duplicate_of) WHERE duplicate_of IS NOT NULL;
            CREATE INDEX reports_by_subject ON reports (subject_key) WHERE subject_key IS NOT NULL;
            CREATE TABLE map_cells (
                project_key BIGINT NOT NULL,
                is_rounded BIGINT NOT NULL,
                level BIGINT NOT NULL,
                cell BIGINT NOT NULL,
                status TEXT COLLATE "C" NOT NULL,
                total BIGINT NOT NULL,
                newest BIGINT NOT NULL,
                latitudes DOUBLE PRECISION NOT NULL,
                longitudes DOUBLE PRECISION NOT NULL,
                west DOUBLE PRECISION NOT NULL,
                south DOUBLE PRECISION NOT NULL,
                east DOUBLE PRECISION NOT NULL,
                north DOUBLE PRECISION NOT NULL,
                PRIMARY KEY (project_key, is_rounded, level, cell, status)
            );
            CREATE TABLE map_changes (
                project_key BIGINT NOT NULL,
                number BIGINT NOT NULL,
                report_key BIGINT NOT NULL,
                latitude DOUBLE PRECISION NOT NULL,
                longitude DOUBLE PRECISION NOT NULL,
                PRIMARY KEY (project_key, number)
            );
            CREATE TABLE sightings (
                report_key BIGINT NOT NULL REFERENCES reports DEFERRABLE,
                user_id TEXT COLLATE "C" NOT NULL REFERENCES users DEFERRABLE,
                PRIMARY KEY (report_key, user_id)
            );
            CREATE TABLE rounds (
                key BIGINT GENERATED BY DEFAULT AS IDENTITY PRIMARY KEY,
                project_key BIGINT NOT NULL REFERENCES projects DEFERRABLE,
                id TEXT COLLATE "C" NOT NULL,
                digest TEXT COLLATE "C" NOT NULL,
                name TEXT COLLATE "C" NOT NULL,
                created_at BIGINT NOT NULL,
                UNIQUE (project_key, id)
            );
            ALTER TABLE tasks ADD COLUMN round_key BIGINT REFERENCES rounds DEFERRABLE;
            ALTER TABLE tasks ADD COLUMN stop BIGINT;
            ALTER TABLE tasks ADD COLUMN subject_key BIGINT REFERENCES reports DEFERRABLE;
            CREATE INDEX tasks_by_round ON tasks (round_key, stop) WHERE round_key IS NOT NULL;
            CREATE INDEX tasks_by_subject ON tasks (subject_key) WHERE subject_key IS NOT NULL;
            CREATE TABLE imports (
                id TEXT COLLATE "C" PRIMARY KEY,
                project_key BIGINT NOT NULL REFERENCES projects DEFERRABLE,
                user_id TEXT COLLATE "C" NOT NULL REFERENCES users DEFERRABLE,
                outcome TEXT COLLATE "C" NOT NULL,
                expires_at BIGINT NOT NULL
            );
            CREATE TABLE awaited_photos (
                report_key BIGINT NOT NULL REFERENCES reports DEFERRABLE,
                ordinal BIGINT NOT NULL,
                import_id TEXT COLLATE "C" NOT NULL,
                name TEXT COLLATE "C" NOT NULL,
                PRIMARY KEY (report_key, ordinal)
            );
            CREATE INDEX awaited_photos_by_name ON awaited_photos (import_id, name);
            """)
}
