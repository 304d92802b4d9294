import Database

extension Migration {
    /// Adds invited people, what the list of tasks sorts and searches by, chained captures and timestamps. Step 8 of
    /// `ProjectUpgrade` indexes the tasks.
    ///
    /// It also replaces the perceptual hashes with likenesses, which a job works out in the background.
    static let agency = Migration(
        20,
        sqlite: """
            ALTER TABLE users ADD COLUMN is_invited INTEGER NOT NULL DEFAULT 0;
            ALTER TABLE users ADD COLUMN wants_task_mail INTEGER NOT NULL DEFAULT 1;
            ALTER TABLE users ADD COLUMN real_name_key TEXT;
            UPDATE users SET real_name_key = lower(real_name) WHERE real_name IS NOT NULL;
            CREATE INDEX users_by_shown_name ON users ((COALESCE(real_name_key, name_key) || ' ' || id))
                WHERE is_guest = 0;
            CREATE INDEX users_by_real_name ON users (real_name_key) WHERE real_name_key IS NOT NULL;
            CREATE INDEX users_invited ON users (id) WHERE is_invited = 1;
            ALTER TABLE members ADD COLUMN reference TEXT;
            ALTER TABLE members ADD COLUMN reference_key TEXT;
            ALTER TABLE members ADD COLUMN enrolled_name TEXT;
            ALTER TABLE members ADD COLUMN enrolled_name_key TEXT;
            ALTER TABLE members ADD COLUMN enrolled_email TEXT;
            ALTER TABLE members ADD COLUMN enrolled_email_key TEXT;
            CREATE UNIQUE INDEX members_by_reference ON members (project_key, reference_key)
                WHERE reference_key IS NOT NULL;
            CREATE INDEX members_by_enrolled_name ON members (project_key, enrolled_name_key);
            CREATE INDEX members_by_enrolled_email ON members (project_key, enrolled_email_key)
                WHERE enrolled_email_key IS NOT NULL;
            ALTER TABLE invitations ADD COLUMN invitee_id TEXT REFERENCES users;
            CREATE INDEX invitations_by_invitee ON invitations (invitee_id);
            ALTER TABLE notifications ADD COLUMN awaits_mail INTEGER NOT NULL DEFAULT 0;
            CREATE INDEX notifications_to_mail ON notifications (user_id, project_key, key) WHERE awaits_mail = 1;
            ALTER TABLE tasks ADD COLUMN reference TEXT;
            ALTER TABLE tasks ADD COLUMN assignee_reference TEXT;
            ALTER TABLE tasks ADD COLUMN assignee_name TEXT;
            ALTER TABLE tasks ADD COLUMN attributes TEXT NOT NULL DEFAULT '{}';
            ALTER TABLE tasks ADD COLUMN is_shutter_only INTEGER NOT NULL DEFAULT 0;
            ALTER TABLE tasks ADD COLUMN area_name_key TEXT;
            ALTER TABLE tasks ADD COLUMN reminders INTEGER NOT NULL DEFAULT 0;
            ALTER TABLE tasks ADD COLUMN finding_rank TEXT NOT NULL DEFAULT 'none';
            ALTER TABLE tasks ADD COLUMN finding_summary TEXT;
            ALTER TABLE tasks ADD COLUMN needs_check INTEGER NOT NULL DEFAULT 0;
            UPDATE tasks SET needs_check = 1 WHERE state NOT IN ('new', 'open');
            CREATE INDEX tasks_to_check ON tasks (project_key, key) WHERE needs_check = 1;
            CREATE INDEX tasks_by_due ON tasks (project_key, COALESCE(due, 'none'), key DESC);
            CREATE INDEX tasks_by_area_name ON tasks (project_key, COALESCE(area_name_key, ''), key DESC);
            CREATE INDEX tasks_by_finding ON tasks (project_key, finding_rank, key DESC);
            CREATE INDEX tasks_unanswered ON tasks (project_key, key) WHERE state IN ('new', 'open', 'returned');
            CREATE INDEX tasks_unanswered_by_due ON tasks (project_key, COALESCE(due, 'none'), key DESC)
                WHERE state IN ('new', 'open', 'returned');
            CREATE INDEX tasks_unanswered_by_finding ON tasks (project_key, finding_rank, key DESC)
                WHERE state IN ('new', 'open', 'returned');
            CREATE TABLE task_words (
                task_key INTEGER NOT NULL REFERENCES tasks,
                word TEXT NOT NULL,
                project_key INTEGER NOT NULL,
                PRIMARY KEY (task_key, word)
            ) STRICT;
            CREATE INDEX task_words_by_word ON task_words (project_key, word, task_key);
            UPDATE projects SET upgrade_step = 8 WHERE upgrade_step IS NULL;
            DROP TABLE likeness_quarters;
            DROP TABLE likenesses;
            CREATE TABLE likenesses (
                sha256 TEXT PRIMARY KEY REFERENCES originals,
                waves TEXT,
                was_compared INTEGER NOT NULL
            ) STRICT;
            CREATE TABLE likeness_codes (
                code INTEGER NOT NULL,
                sha256 TEXT NOT NULL REFERENCES likenesses ON DELETE CASCADE,
                PRIMARY KEY (code, sha256)
            ) STRICT;
            CREATE INDEX likeness_codes_by_original ON likeness_codes (sha256);
            CREATE TABLE lookalikes (
                sha256 TEXT NOT NULL REFERENCES likenesses ON DELETE CASCADE,
                other_sha256 TEXT NOT NULL REFERENCES likenesses ON DELETE CASCADE,
                PRIMARY KEY (sha256, other_sha256)
            ) STRICT;
            CREATE INDEX lookalikes_by_other ON lookalikes (other_sha256);
            INSERT INTO jobs (kind, payload, attempts, created_at, run_at)
            SELECT 'index_pictures', '{"after":""}', 0, 0, 0 WHERE EXISTS (SELECT 1 FROM photos);
            ALTER TABLE photos ADD COLUMN chain_number INTEGER;
            CREATE INDEX photos_by_chain ON photos (device_id, chain_number) WHERE chain_number IS NOT NULL;
            CREATE TABLE timestamps (
                key INTEGER PRIMARY KEY,
                project_key INTEGER NOT NULL REFERENCES projects,
                hashes TEXT NOT NULL,
                digest TEXT NOT NULL,
                token TEXT NOT NULL,
                stamped_at INTEGER NOT NULL,
                UNIQUE (project_key, digest)
            ) STRICT;
            ALTER TABLE photos ADD COLUMN timestamp_key INTEGER REFERENCES timestamps;
            CREATE INDEX photos_by_timestamp ON photos (timestamp_key);
            """,
        postgres: """
            ALTER TABLE users ADD COLUMN is_invited BIGINT NOT NULL DEFAULT 0;
            ALTER TABLE users ADD COLUMN wants_task_mail BIGINT NOT NULL DEFAULT 1;
            ALTER TABLE users ADD COLUMN real_name_key TEXT COLLATE "C";
            UPDATE users SET real_name_key = lower(real_name) WHERE real_name IS NOT NULL;
            CREATE INDEX users_by_shown_name ON users ((COALESCE(real_name_key, name_key) || ' ' || id))
                WHERE is_guest = 0;
            CREATE INDEX users_by_real_name ON users (real_name_key) WHERE real_name_key IS NOT NULL;
            CREATE INDEX users_invited ON users (id) WHERE is_invited = 1;
            ALTER TABLE members ADD COLUMN reference TEXT COLLATE "C";
            ALTER TABLE members ADD COLUMN reference_key TEXT COLLATE "C";
            ALTER TABLE members ADD COLUMN enrolled_name TEXT COLLATE "C";
            ALTER TABLE members ADD COLUMN enrolled_name_key TEXT COLLATE "C";
            ALTER TABLE members ADD COLUMN enrolled_email TEXT COLLATE "C";
            ALTER TABLE members ADD COLUMN enrolled_email_key TEXT COLLATE "C";
            CREATE UNIQUE INDEX members_by_reference ON members (project_key, reference_key)
                WHERE reference_key IS NOT NULL;
            CREATE INDEX members_by_enrolled_name ON members (project_key, enrolled_name_key);
            CREATE INDEX members_by_enrolled_email ON members (project_key, enrolled_email_key)
                WHERE enrolled_email_key IS NOT NULL;
            ALTER TABLE invitations ADD COLUMN invitee_id TEXT COLLATE "C" REFERENCES users DEFERRABLE;
            CREATE INDEX invitations_by_invitee ON invitations (invitee_id);
            ALTER TABLE notifications ADD COLUMN awaits_mail BIGINT NOT NULL DEFAULT 0;
            CREATE INDEX notifications_to_mail ON notifications (user_id, project_key, key) WHERE awaits_mail = 1;
            ALTER TABLE tasks ADD COLUMN reference TEXT COLLATE "C";
            ALTER TABLE tasks ADD COLUMN assignee_reference TEXT COLLATE "C";
            ALTER TABLE tasks ADD COLUMN assignee_name TEXT COLLATE "C";
            ALTER TABLE tasks ADD COLUMN attributes TEXT COLLATE "C" NOT NULL DEFAULT '{}';
            ALTER TABLE tasks ADD COLUMN is_shutter_only BIGINT NOT NULL DEFAULT 0;
            ALTER TABLE tasks ADD COLUMN area_name_key TEXT COLLATE "C";
            ALTER TABLE tasks ADD COLUMN reminders BIGINT NOT NULL DEFAULT 0;
            ALTER TABLE tasks ADD COLUMN finding_rank TEXT COLLATE "C" NOT NULL DEFAULT 'none';
            ALTER TABLE tasks ADD COLUMN finding_summary TEXT COLLATE "C";
            ALTER TABLE tasks ADD COLUMN needs_check BIGINT NOT NULL DEFAULT 0;
            UPDATE tasks SET needs_check = 1 WHERE state NOT IN ('new', 'open');
            CREATE INDEX tasks_to_check ON tasks (project_key, key) WHERE needs_check = 1;
            CREATE INDEX tasks_by_due ON tasks (project_key, COALESCE(due, 'none'), key DESC);
            CREATE INDEX tasks_by_area_name ON tasks (project_key, COALESCE(area_name_key, ''), key DESC);
            CREATE INDEX tasks_by_finding ON tasks (project_key, finding_rank, key DESC);
            CREATE INDEX tasks_unanswered ON tasks (project_key, key) WHERE state IN ('new', 'open', 'returned');
            CREATE INDEX tasks_unanswered_by_due ON tasks (project_key, COALESCE(due, 'none'), key DESC)
                WHERE state IN ('new', 'open', 'returned');
            CREATE INDEX tasks_unanswered_by_finding ON tasks (project_key, finding_rank, key DESC)
                WHERE state IN ('new', 'open', 'returned');
            CREATE TABLE task_words (
                task_key BIGINT NOT NULL REFERENCES tasks DEFERRABLE,
                word TEXT COLLATE "C" NOT NULL,
                project_key BIGINT NOT NULL,
                PRIMARY KEY (task_key, word)
            );
            CREATE INDEX task_words_by_word ON task_words (project_key, word, task_key);
            UPDATE projects SET upgrade_step = 8 WHERE upgrade_step IS NULL;
            DROP TABLE likeness_quarters;
            DROP TABLE likenesses;
            CREATE TABLE likenesses (
                sha256 TEXT COLLATE "C" PRIMARY KEY REFERENCES originals DEFERRABLE,
                waves TEXT COLLATE "C",
                was_compared BIGINT NOT NULL
            );
            CREATE TABLE likeness_codes (
                code BIGINT NOT NULL,
                sha256 TEXT COLLATE "C" NOT NULL REFERENCES likenesses ON DELETE CASCADE DEFERRABLE,
                PRIMARY KEY (code, sha256)
            );
            CREATE INDEX likeness_codes_by_original ON likeness_codes (sha256);
            CREATE TABLE lookalikes (
                sha256 TEXT COLLATE "C" NOT NULL REFERENCES likenesses ON DELETE CASCADE DEFERRABLE,
                other_sha256 TEXT COLLATE "C" NOT NULL REFERENCES likenesses ON DELETE CASCADE DEFERRABLE,
                PRIMARY KEY (sha256, other_sha256)
            );
            CREATE INDEX lookalikes_by_other ON lookalikes (other_sha256);
            INSERT INTO jobs (kind, payload, attempts, created_at, run_at)
            SELECT 'index_pictures', '{"after":""}', 0, 0, 0 WHERE EXISTS (SELECT 1 FROM photos);
            ALTER TABLE photos ADD COLUMN chain_number BIGINT;
            CREATE INDEX photos_by_chain ON photos (device_id, chain_number) WHERE chain_number IS NOT NULL;
            CREATE TABLE timestamps (
                key BIGINT GENERATED BY DEFAULT AS IDENTITY PRIMARY KEY,
                project_key BIGINT NOT NULL REFERENCES projects DEFERRABLE,
                hashes TEXT COLLATE "C" NOT NULL,
                digest TEXT COLLATE "C" NOT NULL,
                token TEXT COLLATE "C" NOT NULL,
                stamped_at BIGINT NOT NULL,
                UNIQUE (project_key, digest)
            );
            ALTER TABLE photos ADD COLUMN timestamp_key BIGINT REFERENCES timestamps DEFERRABLE;
            CREATE INDEX photos_by_timestamp ON photos (timestamp_key);
            """)
}
