import Database

extension Migration {
    static let inspections = Migration(
        8,
        sqlite: """
            UPDATE projects SET settings = json_set(settings, '$.features', json(
                CASE json_extract(settings, '$.statuses') WHEN '["submitted","accepted","declined"]'
                THEN '["tasks","areas","paths","findings"]' ELSE '[]' END));

            CREATE TABLE areas (
                key INTEGER PRIMARY KEY,
                project_key INTEGER NOT NULL REFERENCES projects,
                id TEXT NOT NULL,
                name TEXT NOT NULL,
                name_key TEXT NOT NULL,
                attribute_text TEXT NOT NULL,
                area_m2 REAL NOT NULL,
                corner_count INTEGER NOT NULL,
                west REAL NOT NULL,
                south REAL NOT NULL,
                east REAL NOT NULL,
                north REAL NOT NULL,
                created_at INTEGER NOT NULL,
                attributes TEXT NOT NULL,
                geometry TEXT NOT NULL,
                UNIQUE (project_key, id)
            ) STRICT;
            CREATE INDEX areas_by_project ON areas (project_key, key, south, north, west, east);
            CREATE INDEX areas_by_name ON areas (project_key, name_key);

            CREATE TABLE tasks (
                key INTEGER PRIMARY KEY,
                project_key INTEGER NOT NULL REFERENCES projects,
                id TEXT NOT NULL,
                digest TEXT NOT NULL,
                name TEXT NOT NULL,
                instructions TEXT NOT NULL,
                assignee_id TEXT NOT NULL REFERENCES users,
                due TEXT,
                area_key INTEGER REFERENCES areas,
                latitude REAL,
                longitude REAL,
                min_photos INTEGER NOT NULL,
                state TEXT NOT NULL,
                reason TEXT,
                note TEXT NOT NULL,
                version INTEGER NOT NULL,
                created_at INTEGER NOT NULL,
                updated_at INTEGER NOT NULL,
                UNIQUE (project_key, id)
            ) STRICT;
            CREATE INDEX tasks_by_state ON tasks (project_key, state, key);
            CREATE INDEX tasks_by_assignee ON tasks (project_key, assignee_id, key);
            CREATE INDEX tasks_by_area ON tasks (area_key);

            CREATE TABLE task_steps (
                key INTEGER PRIMARY KEY,
                task_key INTEGER NOT NULL REFERENCES tasks,
                id TEXT NOT NULL,
                digest TEXT NOT NULL,
                step TEXT NOT NULL,
                text TEXT NOT NULL,
                actor_id TEXT REFERENCES users,
                created_at INTEGER NOT NULL,
                UNIQUE (task_key, id)
            ) STRICT;

            CREATE TABLE paths (
                key INTEGER PRIMARY KEY,
                project_key INTEGER NOT NULL REFERENCES projects,
                id TEXT NOT NULL,
                digest TEXT NOT NULL,
                author_id TEXT NOT NULL REFERENCES users,
                task_key INTEGER REFERENCES tasks,
                name TEXT NOT NULL,
                started_at INTEGER NOT NULL,
                ended_at INTEGER NOT NULL,
                point_count INTEGER NOT NULL,
                gap_count INTEGER NOT NULL,
                length_m REAL NOT NULL,
                area_m2 REAL,
                flaw TEXT,
                created_at INTEGER NOT NULL,
                points TEXT NOT NULL,
                UNIQUE (project_key, id)
            ) STRICT;
            CREATE INDEX paths_by_project ON paths (project_key, key, author_id);
            CREATE INDEX paths_by_task ON paths (task_key) WHERE task_key IS NOT NULL;

            ALTER TABLE reports ADD COLUMN task_key INTEGER REFERENCES tasks;
            CREATE INDEX reports_by_task ON reports (task_key) WHERE task_key IS NOT NULL;
            ALTER TABLE events ADD COLUMN task_id TEXT;
            CREATE INDEX events_by_task ON events (project_key, task_id, key) WHERE task_id IS NOT NULL;

            CREATE TABLE whereabouts (
                photo_id TEXT PRIMARY KEY REFERENCES photos,
                project_key INTEGER NOT NULL,
                author_id TEXT NOT NULL,
                taken_at INTEGER NOT NULL
            ) STRICT;
            CREATE INDEX whereabouts_by_author ON whereabouts (project_key, author_id, taken_at);
            INSERT INTO whereabouts
            SELECT id, project_key, author_id, taken_at FROM (
                SELECT photos.id, project_key, author_id, json_extract(capture_record, '$.latitude') AS latitude,
                    1000 * unixepoch(
                        json_extract(capture_record, '$.taken_local') || json_extract(capture_record, '$.utc_offset')
                    ) AS taken_at
                FROM photos JOIN reports ON reports.key = report_key
            ) WHERE author_id IS NOT NULL AND latitude IS NOT NULL AND taken_at IS NOT NULL;

            CREATE TABLE likenesses (sha256 TEXT PRIMARY KEY REFERENCES originals, bits INTEGER) STRICT;
            CREATE TABLE likeness_quarters (
                code INTEGER NOT NULL,
                sha256 TEXT NOT NULL REFERENCES likenesses ON DELETE CASCADE,
                bits INTEGER NOT NULL,
                PRIMARY KEY (code, sha256)
            ) STRICT, WITHOUT ROWID;
            INSERT INTO jobs (kind, payload, attempts, created_at, run_at)
            SELECT 'render_pictures', json_object('sha256', sha256), 0, 0, 0 FROM originals WHERE render_failure IS NULL;

            CREATE TABLE server_keys (purpose TEXT PRIMARY KEY, private_key TEXT NOT NULL) STRICT;
            CREATE TABLE orbits (norad_id INTEGER PRIMARY KEY, epoch INTEGER NOT NULL, text TEXT NOT NULL) STRICT;
            """,
        postgres: """
            CREATE TABLE areas (
                key BIGINT GENERATED BY DEFAULT AS IDENTITY PRIMARY KEY,
                project_key BIGINT NOT NULL REFERENCES projects DEFERRABLE,
                id TEXT COLLATE "C" NOT NULL,
                name TEXT COLLATE "C" NOT NULL,
                name_key TEXT COLLATE "C" NOT NULL,
                attribute_text TEXT COLLATE "C" NOT NULL,
                area_m2 DOUBLE PRECISION NOT NULL,
                corner_count BIGINT NOT NULL,
                west DOUBLE PRECISION NOT NULL,
                south DOUBLE PRECISION NOT NULL,
                east DOUBLE PRECISION NOT NULL,
                north DOUBLE PRECISION NOT NULL,
                created_at BIGINT NOT NULL,
                attributes TEXT COLLATE "C" NOT NULL,
                geometry TEXT COLLATE "C" NOT NULL,
                UNIQUE (project_key, id)
            );
            CREATE INDEX areas_by_project ON areas (project_key, key, south, north, west, east);
            CREATE INDEX areas_by_name ON areas (project_key, name_key);
            CREATE TABLE tasks (
                key BIGINT GENERATED BY DEFAULT AS IDENTITY PRIMARY KEY,
                project_key BIGINT NOT NULL REFERENCES projects DEFERRABLE,
                id TEXT COLLATE "C" NOT NULL,
                digest TEXT COLLATE "C" NOT NULL,
                name TEXT COLLATE "C" NOT NULL,
                instructions TEXT COLLATE "C" NOT NULL,
                assignee_id TEXT COLLATE "C" NOT NULL REFERENCES users DEFERRABLE,
                due TEXT COLLATE "C",
                area_key BIGINT REFERENCES areas DEFERRABLE,
                latitude DOUBLE PRECISION,
                longitude DOUBLE PRECISION,
                min_photos BIGINT NOT NULL,
                state TEXT COLLATE "C" NOT NULL,
                reason TEXT COLLATE "C",
                note TEXT COLLATE "C" NOT NULL,
                version BIGINT NOT NULL,
                created_at BIGINT NOT NULL,
                updated_at BIGINT NOT NULL,
                UNIQUE (project_key, id)
            );
            CREATE INDEX tasks_by_state ON tasks (project_key, state, key);
            CREATE INDEX tasks_by_assignee ON tasks (project_key, assignee_id, key);
            CREATE INDEX tasks_by_area ON tasks (area_key);
            CREATE TABLE task_steps (
                key BIGINT GENERATED BY DEFAULT AS IDENTITY PRIMARY KEY,
                task_key BIGINT NOT NULL REFERENCES tasks DEFERRABLE,
                id TEXT COLLATE "C" NOT NULL,
                digest TEXT COLLATE "C" NOT NULL,
                step TEXT COLLATE "C" NOT NULL,
                text TEXT COLLATE "C" NOT NULL,
                actor_id TEXT COLLATE "C" REFERENCES users DEFERRABLE,
                created_at BIGINT NOT NULL,
                UNIQUE (task_key, id)
            );
            CREATE TABLE paths (
                key BIGINT GENERATED BY DEFAULT AS IDENTITY PRIMARY KEY,
                project_key BIGINT NOT NULL REFERENCES projects DEFERRABLE,
                id TEXT COLLATE "C" NOT NULL,
                digest TEXT COLLATE "C" NOT NULL,
                author_id TEXT COLLATE "C" NOT NULL REFERENCES users DEFERRABLE,
                task_key BIGINT REFERENCES tasks DEFERRABLE,
                name TEXT COLLATE "C" NOT NULL,
                started_at BIGINT NOT NULL,
                ended_at BIGINT NOT NULL,
                point_count BIGINT NOT NULL,
                gap_count BIGINT NOT NULL,
                length_m DOUBLE PRECISION NOT NULL,
                area_m2 DOUBLE PRECISION,
                flaw TEXT COLLATE "C",
                created_at BIGINT NOT NULL,
                points TEXT COLLATE "C" NOT NULL,
                UNIQUE (project_key, id)
            );
            CREATE INDEX paths_by_project ON paths (project_key, key, author_id);
            CREATE INDEX paths_by_task ON paths (task_key) WHERE task_key IS NOT NULL;
            ALTER TABLE reports ADD COLUMN task_key BIGINT REFERENCES tasks DEFERRABLE;
            CREATE INDEX reports_by_task ON reports (task_key) WHERE task_key IS NOT NULL;
            ALTER TABLE events ADD COLUMN task_id TEXT COLLATE "C";
            CREATE INDEX events_by_task ON events (project_key, task_id, key) WHERE task_id IS NOT NULL;
            CREATE TABLE whereabouts (
                photo_id TEXT COLLATE "C" PRIMARY KEY REFERENCES photos DEFERRABLE,
                project_key BIGINT NOT NULL,
                author_id TEXT COLLATE "C" NOT NULL,
                taken_at BIGINT NOT NULL
            );
            CREATE INDEX whereabouts_by_author ON whereabouts (project_key, author_id, taken_at);
            CREATE TABLE likenesses (sha256 TEXT COLLATE "C" PRIMARY KEY REFERENCES originals DEFERRABLE, bits BIGINT);
            CREATE TABLE likeness_quarters (
                code BIGINT NOT NULL,
                sha256 TEXT COLLATE "C" NOT NULL REFERENCES likenesses ON DELETE CASCADE DEFERRABLE,
                bits BIGINT NOT NULL,
                PRIMARY KEY (code, sha256)
            );
            CREATE TABLE server_keys (purpose TEXT COLLATE "C" PRIMARY KEY, private_key TEXT COLLATE "C" NOT NULL);
            CREATE TABLE orbits (norad_id BIGINT PRIMARY KEY, epoch BIGINT NOT NULL, text TEXT COLLATE "C" NOT NULL);
            """)
}
