import Database

extension Migration {
    /// Adds long writes, and the indexes that let each of their batches find its rows without a scan.
    static let longWrites = Migration(
        16,
        sqlite: """
            CREATE TABLE long_writes (
                id TEXT PRIMARY KEY,
                kind TEXT NOT NULL,
                project_key INTEGER,
                started_by TEXT,
                state TEXT NOT NULL,
                done INTEGER NOT NULL DEFAULT 0,
                total INTEGER,
                halvings INTEGER NOT NULL DEFAULT 0,
                has_failed INTEGER NOT NULL DEFAULT 0,
                created_at INTEGER NOT NULL,
                run_at INTEGER NOT NULL
            ) STRICT;
            CREATE TABLE long_write_parts (
                write_id TEXT NOT NULL REFERENCES long_writes ON DELETE CASCADE,
                number INTEGER NOT NULL,
                content TEXT NOT NULL,
                PRIMARY KEY (write_id, number)
            ) STRICT;
            ALTER TABLE projects ADD COLUMN pending TEXT;
            CREATE INDEX map_changes_by_report ON map_changes (report_key);
            CREATE INDEX standing_changes_by_report ON standing_changes (report_key);
            CREATE INDEX notifications_by_project ON notifications (project_key);
            CREATE INDEX notifications_by_actor ON notifications (actor_id) WHERE actor_id IS NOT NULL;
            CREATE INDEX events_by_member ON events (member_id) WHERE member_id IS NOT NULL;
            CREATE INDEX reports_by_deleter ON reports (deleted_by) WHERE deleted_by IS NOT NULL;
            CREATE INDEX reviews_by_reviewer ON reviews (reviewer_id);
            CREATE INDEX annotations_by_editor ON annotations (editor_id);
            CREATE INDEX task_steps_by_actor ON task_steps (actor_id);
            CREATE INDEX flags_by_user ON flags (user_id);
            CREATE INDEX sightings_by_user ON sightings (user_id);
            """,
        postgres: """
            CREATE TABLE long_writes (
                id TEXT COLLATE "C" PRIMARY KEY,
                kind TEXT COLLATE "C" NOT NULL,
                project_key BIGINT,
                started_by TEXT COLLATE "C",
                state TEXT COLLATE "C" NOT NULL,
                done BIGINT NOT NULL DEFAULT 0,
                total BIGINT,
                halvings BIGINT NOT NULL DEFAULT 0,
                has_failed BIGINT NOT NULL DEFAULT 0,
                created_at BIGINT NOT NULL,
                run_at BIGINT NOT NULL
            );
            CREATE TABLE long_write_parts (
                write_id TEXT COLLATE "C" NOT NULL REFERENCES long_writes ON DELETE CASCADE DEFERRABLE,
                number BIGINT NOT NULL,
                content TEXT COLLATE "C" NOT NULL,
                PRIMARY KEY (write_id, number)
            );
            ALTER TABLE projects ADD COLUMN pending TEXT COLLATE "C";
            CREATE INDEX map_changes_by_report ON map_changes (report_key);
            CREATE INDEX standing_changes_by_report ON standing_changes (report_key);
            CREATE INDEX notifications_by_project ON notifications (project_key);
            CREATE INDEX notifications_by_actor ON notifications (actor_id) WHERE actor_id IS NOT NULL;
            CREATE INDEX events_by_member ON events (member_id) WHERE member_id IS NOT NULL;
            CREATE INDEX reports_by_deleter ON reports (deleted_by) WHERE deleted_by IS NOT NULL;
            CREATE INDEX reviews_by_reviewer ON reviews (reviewer_id);
            CREATE INDEX annotations_by_editor ON annotations (editor_id);
            CREATE INDEX task_steps_by_actor ON task_steps (actor_id);
            CREATE INDEX flags_by_user ON flags (user_id);
            CREATE INDEX sightings_by_user ON sightings (user_id);
            """)
}
