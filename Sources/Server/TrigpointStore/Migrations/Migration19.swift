import Database

extension Migration {
    /// Adds jobs, crews, clients' galleries, letterheads and alerts. Step 7 of `ProjectUpgrade` makes a job of each
    /// number in use.
    ///
    /// It also adds the number of tasks in each state. No trigger follows an insert, because a copy of a store or a
    /// project has its own counts.
    static let jobs = Migration(
        19,
        sqlite: """
            CREATE TABLE crews (
                key INTEGER PRIMARY KEY,
                project_key INTEGER NOT NULL REFERENCES projects,
                id TEXT NOT NULL,
                name TEXT NOT NULL,
                name_key TEXT NOT NULL,
                UNIQUE (project_key, id),
                UNIQUE (project_key, name_key)
            ) STRICT;
            CREATE TABLE crew_members (
                crew_key INTEGER NOT NULL REFERENCES crews,
                user_id TEXT NOT NULL REFERENCES users,
                PRIMARY KEY (crew_key, user_id)
            ) STRICT;
            CREATE INDEX crew_members_by_user ON crew_members (user_id);
            CREATE TABLE site_jobs (
                key INTEGER PRIMARY KEY,
                project_key INTEGER NOT NULL REFERENCES projects,
                id TEXT NOT NULL,
                number TEXT NOT NULL,
                number_key TEXT NOT NULL,
                sort_key TEXT NOT NULL,
                name TEXT NOT NULL DEFAULT '',
                address TEXT NOT NULL DEFAULT '',
                client TEXT NOT NULL DEFAULT '',
                search_text TEXT NOT NULL,
                latitude REAL,
                longitude REAL,
                outline TEXT,
                checklist TEXT NOT NULL DEFAULT '[]',
                crew_key INTEGER REFERENCES crews,
                is_open INTEGER NOT NULL DEFAULT 1,
                is_confirmed INTEGER NOT NULL,
                is_automatic INTEGER NOT NULL,
                UNIQUE (project_key, id),
                UNIQUE (project_key, number_key)
            ) STRICT;
            CREATE INDEX site_jobs_by_number ON site_jobs (project_key, sort_key);
            CREATE INDEX site_jobs_by_state ON site_jobs (project_key, is_open, sort_key);
            CREATE INDEX site_jobs_unconfirmed ON site_jobs (project_key, sort_key) WHERE is_confirmed = 0;
            CREATE INDEX site_jobs_by_crew ON site_jobs (crew_key) WHERE crew_key IS NOT NULL;
            CREATE TABLE former_job_numbers (
                project_key INTEGER NOT NULL REFERENCES projects,
                number_key TEXT NOT NULL,
                job_key INTEGER NOT NULL REFERENCES site_jobs,
                PRIMARY KEY (project_key, number_key)
            ) STRICT;
            CREATE INDEX former_job_numbers_by_job ON former_job_numbers (job_key);
            CREATE TABLE galleries (
                key INTEGER PRIMARY KEY,
                project_key INTEGER NOT NULL REFERENCES projects,
                id TEXT NOT NULL UNIQUE,
                secret_hash TEXT UNIQUE,
                link_owner_id TEXT REFERENCES users,
                name TEXT NOT NULL,
                selection TEXT NOT NULL,
                job_key INTEGER REFERENCES site_jobs,
                expires_on TEXT,
                fields TEXT NOT NULL,
                shows_notes INTEGER NOT NULL,
                shows_marks INTEGER NOT NULL,
                allows_downloads INTEGER NOT NULL,
                stamps_downloads INTEGER NOT NULL,
                created_at INTEGER NOT NULL
            ) STRICT;
            CREATE INDEX galleries_by_project ON galleries (project_key, key);
            CREATE INDEX galleries_by_job ON galleries (job_key) WHERE job_key IS NOT NULL;
            CREATE INDEX galleries_by_link_owner ON galleries (link_owner_id);
            CREATE TABLE letterheads (
                project_key INTEGER PRIMARY KEY REFERENCES projects,
                firm TEXT NOT NULL DEFAULT '',
                logo TEXT
            ) STRICT;
            CREATE TABLE alert_rules (
                key INTEGER PRIMARY KEY,
                project_key INTEGER NOT NULL REFERENCES projects,
                id TEXT NOT NULL,
                field TEXT NOT NULL,
                value TEXT NOT NULL,
                UNIQUE (project_key, id)
            ) STRICT;
            CREATE TABLE alert_recipients (
                rule_key INTEGER NOT NULL REFERENCES alert_rules,
                user_id TEXT NOT NULL REFERENCES users,
                PRIMARY KEY (rule_key, user_id)
            ) STRICT;
            CREATE INDEX alert_recipients_by_user ON alert_recipients (user_id);
            ALTER TABLE reports ADD COLUMN job_key INTEGER REFERENCES site_jobs;
            ALTER TABLE reports ADD COLUMN shot TEXT;
            ALTER TABLE reports ADD COLUMN before_photo_id TEXT;
            CREATE INDEX reports_by_job ON reports (job_key, created_at, key) WHERE job_key IS NOT NULL;
            CREATE INDEX reports_by_job_and_status ON reports (job_key, status) WHERE job_key IS NOT NULL;
            CREATE INDEX reports_by_shot ON reports (job_key, shot) WHERE shot IS NOT NULL;
            CREATE INDEX reports_lined_up ON reports (project_key, job_key, key) WHERE before_photo_id IS NOT NULL;
            ALTER TABLE photos ADD COLUMN signed_for TEXT;
            ALTER TABLE users ADD COLUMN real_name TEXT;
            ALTER TABLE members ADD COLUMN wants_digest INTEGER NOT NULL DEFAULT 1;
            ALTER TABLE projects ADD COLUMN digest_day TEXT;
            ALTER TABLE mails ADD COLUMN has_stamp INTEGER NOT NULL DEFAULT 0;
            ALTER TABLE mails ADD COLUMN has_marks INTEGER NOT NULL DEFAULT 0;
            UPDATE projects SET upgrade_step = 7 WHERE upgrade_step IS NULL;
            CREATE TABLE task_counts (
                project_key INTEGER NOT NULL,
                state TEXT NOT NULL,
                total INTEGER NOT NULL,
                PRIMARY KEY (project_key, state)
            ) STRICT;
            INSERT INTO task_counts SELECT project_key, state, COUNT(*) FROM tasks GROUP BY project_key, state;
            CREATE TRIGGER task_updated AFTER UPDATE OF state ON tasks BEGIN
                UPDATE task_counts SET total = total - 1 WHERE project_key = OLD.project_key AND state = OLD.state;
                DELETE FROM task_counts WHERE project_key = OLD.project_key AND state = OLD.state AND total = 0;
                INSERT INTO task_counts VALUES (NEW.project_key, NEW.state, 1)
                ON CONFLICT (project_key, state) DO UPDATE SET total = task_counts.total + 1;
            END;
            CREATE TRIGGER task_deleted AFTER DELETE ON tasks BEGIN
                UPDATE task_counts SET total = total - 1 WHERE project_key = OLD.project_key AND state = OLD.state;
                DELETE FROM task_counts WHERE project_key = OLD.project_key AND state = OLD.state AND total = 0;
            END;
            DROP TRIGGER report_updated;
            CREATE TRIGGER report_updated AFTER UPDATE OF
                latitude, longitude, cell, status, form, author_id, task_key, local_date, taken_local, created_at,
                cleaned_at, deleted_at, withheld, kind, awaits_release, town, search_text, fields, job_key
            ON reports BEGIN
                INSERT INTO report_changes (project_key, report_key) VALUES (OLD.project_key, OLD.key);
                DELETE FROM report_changes WHERE key = last_insert_rowid() - 100000;
            END;
            """,
        postgres: """
            CREATE TABLE crews (
                key BIGINT GENERATED BY DEFAULT AS IDENTITY PRIMARY KEY,
                project_key BIGINT NOT NULL REFERENCES projects DEFERRABLE,
                id TEXT COLLATE "C" NOT NULL,
                name TEXT COLLATE "C" NOT NULL,
                name_key TEXT COLLATE "C" NOT NULL,
                UNIQUE (project_key, id),
                UNIQUE (project_key, name_key)
            );
            CREATE TABLE crew_members (
                crew_key BIGINT NOT NULL REFERENCES crews DEFERRABLE,
                user_id TEXT COLLATE "C" NOT NULL REFERENCES users DEFERRABLE,
                PRIMARY KEY (crew_key, user_id)
            );
            CREATE INDEX crew_members_by_user ON crew_members (user_id);
            CREATE TABLE site_jobs (
                key BIGINT GENERATED BY DEFAULT AS IDENTITY PRIMARY KEY,
                project_key BIGINT NOT NULL REFERENCES projects DEFERRABLE,
                id TEXT COLLATE "C" NOT NULL,
                number TEXT COLLATE "C" NOT NULL,
                number_key TEXT COLLATE "C" NOT NULL,
                sort_key TEXT COLLATE "C" NOT NULL,
                name TEXT COLLATE "C" NOT NULL DEFAULT '',
                address TEXT COLLATE "C" NOT NULL DEFAULT '',
                client TEXT COLLATE "C" NOT NULL DEFAULT '',
                search_text TEXT COLLATE "C" NOT NULL,
                latitude DOUBLE PRECISION,
                longitude DOUBLE PRECISION,
                outline TEXT COLLATE "C",
                checklist TEXT COLLATE "C" NOT NULL DEFAULT '[]',
                crew_key BIGINT REFERENCES crews DEFERRABLE,
                is_open BIGINT NOT NULL DEFAULT 1,
                is_confirmed BIGINT NOT NULL,
                is_automatic BIGINT NOT NULL,
                UNIQUE (project_key, id),
                UNIQUE (project_key, number_key)
            );
            CREATE INDEX site_jobs_by_number ON site_jobs (project_key, sort_key);
            CREATE INDEX site_jobs_by_state ON site_jobs (project_key, is_open, sort_key);
            CREATE INDEX site_jobs_unconfirmed ON site_jobs (project_key, sort_key) WHERE is_confirmed = 0;
            CREATE INDEX site_jobs_by_crew ON site_jobs (crew_key) WHERE crew_key IS NOT NULL;
            CREATE TABLE former_job_numbers (
                project_key BIGINT NOT NULL REFERENCES projects DEFERRABLE,
                number_key TEXT COLLATE "C" NOT NULL,
                job_key BIGINT NOT NULL REFERENCES site_jobs DEFERRABLE,
                PRIMARY KEY (project_key, number_key)
            );
            CREATE INDEX former_job_numbers_by_job ON former_job_numbers (job_key);
            CREATE TABLE galleries (
                key BIGINT GENERATED BY DEFAULT AS IDENTITY PRIMARY KEY,
                project_key BIGINT NOT NULL REFERENCES projects DEFERRABLE,
                id TEXT COLLATE "C" NOT NULL UNIQUE,
                secret_hash TEXT COLLATE "C" UNIQUE,
                link_owner_id TEXT COLLATE "C" REFERENCES users DEFERRABLE,
                name TEXT COLLATE "C" NOT NULL,
                selection TEXT COLLATE "C" NOT NULL,
                job_key BIGINT REFERENCES site_jobs DEFERRABLE,
                expires_on TEXT COLLATE "C",
                fields TEXT COLLATE "C" NOT NULL,
                shows_notes BIGINT NOT NULL,
                shows_marks BIGINT NOT NULL,
                allows_downloads BIGINT NOT NULL,
                stamps_downloads BIGINT NOT NULL,
                created_at BIGINT NOT NULL
            );
            CREATE INDEX galleries_by_project ON galleries (project_key, key);
            CREATE INDEX galleries_by_job ON galleries (job_key) WHERE job_key IS NOT NULL;
            CREATE INDEX galleries_by_link_owner ON galleries (link_owner_id);
            CREATE TABLE letterheads (
                project_key BIGINT PRIMARY KEY REFERENCES projects DEFERRABLE,
                firm TEXT COLLATE "C" NOT NULL DEFAULT '',
                logo TEXT COLLATE "C"
            );
            CREATE TABLE alert_rules (
                key BIGINT GENERATED BY DEFAULT AS IDENTITY PRIMARY KEY,
                project_key BIGINT NOT NULL REFERENCES projects DEFERRABLE,
                id TEXT COLLATE "C" NOT NULL,
                field TEXT COLLATE "C" NOT NULL,
                value TEXT COLLATE "C" NOT NULL,
                UNIQUE (project_key, id)
            );
            CREATE TABLE alert_recipients (
                rule_key BIGINT NOT NULL REFERENCES alert_rules DEFERRABLE,
                user_id TEXT COLLATE "C" NOT NULL REFERENCES users DEFERRABLE,
                PRIMARY KEY (rule_key, user_id)
            );
            CREATE INDEX alert_recipients_by_user ON alert_recipients (user_id);
            ALTER TABLE reports ADD COLUMN job_key BIGINT REFERENCES site_jobs DEFERRABLE;
            ALTER TABLE reports ADD COLUMN shot TEXT COLLATE "C";
            ALTER TABLE reports ADD COLUMN before_photo_id TEXT COLLATE "C";
            CREATE INDEX reports_by_job ON reports (job_key, created_at, key) WHERE job_key IS NOT NULL;
            CREATE INDEX reports_by_job_and_status ON reports (job_key, status) WHERE job_key IS NOT NULL;
            CREATE INDEX reports_by_shot ON reports (job_key, shot) WHERE shot IS NOT NULL;
            CREATE INDEX reports_lined_up ON reports (project_key, job_key, key) WHERE before_photo_id IS NOT NULL;
            ALTER TABLE photos ADD COLUMN signed_for TEXT COLLATE "C";
            ALTER TABLE users ADD COLUMN real_name TEXT COLLATE "C";
            ALTER TABLE members ADD COLUMN wants_digest BIGINT NOT NULL DEFAULT 1;
            ALTER TABLE projects ADD COLUMN digest_day TEXT COLLATE "C";
            ALTER TABLE mails ADD COLUMN has_stamp BIGINT NOT NULL DEFAULT 0;
            ALTER TABLE mails ADD COLUMN has_marks BIGINT NOT NULL DEFAULT 0;
            UPDATE projects SET upgrade_step = 7 WHERE upgrade_step IS NULL;
            CREATE TABLE task_counts (
                project_key BIGINT NOT NULL,
                state TEXT COLLATE "C" NOT NULL,
                total BIGINT NOT NULL,
                PRIMARY KEY (project_key, state)
            );
            INSERT INTO task_counts SELECT project_key, state, COUNT(*) FROM tasks GROUP BY project_key, state;
            CREATE FUNCTION count_new_state() RETURNS trigger LANGUAGE plpgsql AS $$
            BEGIN
                INSERT INTO task_counts VALUES (NEW.project_key, NEW.state, 1)
                ON CONFLICT (project_key, state) DO UPDATE SET total = task_counts.total + 1;
                RETURN NULL;
            END $$;
            CREATE FUNCTION discount_old_state() RETURNS trigger LANGUAGE plpgsql AS $$
            BEGIN
                UPDATE task_counts SET total = total - 1 WHERE project_key = OLD.project_key AND state = OLD.state;
                DELETE FROM task_counts WHERE project_key = OLD.project_key AND state = OLD.state AND total = 0;
                RETURN NULL;
            END $$;
            CREATE TRIGGER new_task_state AFTER UPDATE OF state ON tasks
            FOR EACH ROW EXECUTE FUNCTION count_new_state();
            CREATE TRIGGER old_task_state AFTER DELETE OR UPDATE OF state ON tasks
            FOR EACH ROW EXECUTE FUNCTION discount_old_state();
            DROP TRIGGER report_changed ON reports;
            CREATE TRIGGER report_changed AFTER DELETE OR UPDATE OF
                latitude, longitude, cell, status, form, author_id, task_key, local_date, taken_local, created_at,
                cleaned_at, deleted_at, withheld, kind, awaits_release, town, search_text, fields, job_key
            ON reports FOR EACH ROW EXECUTE FUNCTION log_report_change();
            """)
}
