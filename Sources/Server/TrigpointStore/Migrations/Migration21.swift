import Database

extension Migration {
    /// Adds what a council's public site and a campaign's result need. From step 9, `ProjectUpgrade` finds each
    /// report's ward and makes contests of the projects with a leaderboard.
    ///
    /// A follower's `told_at` is null until they have confirmed their address.
    static let council = Migration(
        21,
        sqlite: """
            ALTER TABLE reports ADD COLUMN reference_number INTEGER;
            ALTER TABLE reports ADD COLUMN ward TEXT;
            ALTER TABLE reports ADD COLUMN street_address TEXT;
            ALTER TABLE reports ADD COLUMN crew_id TEXT;
            ALTER TABLE reports ADD COLUMN removal_reason TEXT;
            ALTER TABLE reports ADD COLUMN details_erased_at INTEGER;
            CREATE UNIQUE INDEX reports_by_reference ON reports (project_key, reference_number)
                WHERE reference_number IS NOT NULL;
            CREATE INDEX reports_after_photos ON reports (project_key, key) WHERE kind = 1;
            CREATE TABLE terms (
                project_key INTEGER NOT NULL REFERENCES projects,
                version INTEGER NOT NULL,
                content TEXT NOT NULL,
                created_at INTEGER NOT NULL,
                PRIMARY KEY (project_key, version)
            ) STRICT;
            CREATE TABLE acceptances (
                project_key INTEGER NOT NULL REFERENCES projects,
                user_id TEXT NOT NULL REFERENCES users,
                version INTEGER NOT NULL,
                accepted_at INTEGER NOT NULL,
                PRIMARY KEY (project_key, user_id, version)
            ) STRICT;
            CREATE INDEX acceptances_by_user ON acceptances (user_id);
            CREATE TABLE followers (
                report_key INTEGER NOT NULL REFERENCES reports,
                user_id TEXT NOT NULL REFERENCES users,
                email TEXT NOT NULL,
                language TEXT NOT NULL,
                asked_at INTEGER NOT NULL,
                told_at INTEGER,
                awaits_mail INTEGER,
                PRIMARY KEY (report_key, user_id)
            ) STRICT;
            CREATE INDEX followers_by_user ON followers (user_id);
            CREATE INDEX followers_by_email ON followers (lower(email));
            CREATE INDEX followers_unconfirmed ON followers (asked_at) WHERE told_at IS NULL;
            CREATE TABLE follow_links (
                secret_hash TEXT PRIMARY KEY,
                report_key INTEGER NOT NULL REFERENCES reports,
                user_id TEXT NOT NULL REFERENCES users,
                purpose TEXT NOT NULL
            ) STRICT;
            CREATE INDEX follow_links_by_report ON follow_links (report_key, user_id);
            CREATE INDEX follow_links_by_user ON follow_links (user_id);
            CREATE TABLE updates (
                key INTEGER PRIMARY KEY,
                report_key INTEGER NOT NULL REFERENCES reports,
                id TEXT NOT NULL,
                author_id TEXT NOT NULL REFERENCES users,
                is_public INTEGER NOT NULL,
                text TEXT NOT NULL,
                created_at INTEGER NOT NULL,
                UNIQUE (report_key, id)
            ) STRICT;
            CREATE INDEX updates_by_author ON updates (author_id);
            CREATE TABLE triage_setups (
                project_key INTEGER PRIMARY KEY REFERENCES projects,
                setup TEXT NOT NULL
            ) STRICT;
            CREATE TABLE kept_figures (
                project_key INTEGER NOT NULL REFERENCES projects,
                measure TEXT NOT NULL,
                day INTEGER NOT NULL,
                name TEXT NOT NULL,
                total INTEGER NOT NULL,
                PRIMARY KEY (project_key, measure, day, name)
            ) STRICT;
            CREATE TABLE entrants (
                project_key INTEGER NOT NULL REFERENCES projects,
                user_id TEXT NOT NULL REFERENCES users,
                real_name TEXT NOT NULL,
                contact TEXT NOT NULL,
                PRIMARY KEY (project_key, user_id)
            ) STRICT;
            CREATE INDEX entrants_by_user ON entrants (user_id);
            CREATE TABLE scores (
                report_key INTEGER NOT NULL REFERENCES reports,
                juror_id TEXT NOT NULL REFERENCES users,
                project_key INTEGER NOT NULL REFERENCES projects,
                score INTEGER,
                is_shortlisted INTEGER NOT NULL,
                PRIMARY KEY (report_key, juror_id)
            ) STRICT;
            CREATE INDEX scores_by_juror ON scores (juror_id);
            CREATE INDEX scores_by_project ON scores (project_key, report_key);
            CREATE TABLE results (
                project_key INTEGER PRIMARY KEY REFERENCES projects,
                basis TEXT NOT NULL,
                winning_places INTEGER NOT NULL,
                message TEXT NOT NULL
            ) STRICT;
            CREATE TABLE result_entries (
                report_key INTEGER PRIMARY KEY REFERENCES reports,
                project_key INTEGER NOT NULL REFERENCES projects,
                place INTEGER NOT NULL,
                net_votes INTEGER NOT NULL,
                mean_score REAL
            ) STRICT;
            CREATE INDEX result_entries_by_place ON result_entries (project_key, place, report_key);
            CREATE TABLE mutes (
                user_id TEXT NOT NULL REFERENCES users,
                muted_id TEXT NOT NULL REFERENCES users,
                PRIMARY KEY (user_id, muted_id)
            ) STRICT;
            CREATE INDEX mutes_by_muted ON mutes (muted_id);
            UPDATE projects SET upgrade_step = 9 WHERE upgrade_step IS NULL;
            DROP TRIGGER report_updated;
            CREATE TRIGGER report_updated AFTER UPDATE OF
                latitude, longitude, cell, status, form, author_id, task_key, local_date, taken_local, created_at,
                cleaned_at, deleted_at, withheld, kind, awaits_release, town, search_text, fields, job_key, ward,
                crew_id, reference_number
            ON reports BEGIN
                INSERT INTO report_changes (project_key, report_key) VALUES (OLD.project_key, OLD.key);
                DELETE FROM report_changes WHERE key = last_insert_rowid() - 100000;
            END;
            """,
        postgres: """
            ALTER TABLE reports ADD COLUMN reference_number BIGINT;
            ALTER TABLE reports ADD COLUMN ward TEXT COLLATE "C";
            ALTER TABLE reports ADD COLUMN street_address TEXT COLLATE "C";
            ALTER TABLE reports ADD COLUMN crew_id TEXT COLLATE "C";
            ALTER TABLE reports ADD COLUMN removal_reason TEXT COLLATE "C";
            ALTER TABLE reports ADD COLUMN details_erased_at BIGINT;
            CREATE UNIQUE INDEX reports_by_reference ON reports (project_key, reference_number)
                WHERE reference_number IS NOT NULL;
            CREATE INDEX reports_after_photos ON reports (project_key, key) WHERE kind = 1;
            CREATE TABLE terms (
                project_key BIGINT NOT NULL REFERENCES projects DEFERRABLE,
                version BIGINT NOT NULL,
                content TEXT COLLATE "C" NOT NULL,
                created_at BIGINT NOT NULL,
                PRIMARY KEY (project_key, version)
            );
            CREATE TABLE acceptances (
                project_key BIGINT NOT NULL REFERENCES projects DEFERRABLE,
                user_id TEXT COLLATE "C" NOT NULL REFERENCES users DEFERRABLE,
                version BIGINT NOT NULL,
                accepted_at BIGINT NOT NULL,
                PRIMARY KEY (project_key, user_id, version)
            );
            CREATE INDEX acceptances_by_user ON acceptances (user_id);
            CREATE TABLE followers (
                report_key BIGINT NOT NULL REFERENCES reports DEFERRABLE,
                user_id TEXT COLLATE "C" NOT NULL REFERENCES users DEFERRABLE,
                email TEXT COLLATE "C" NOT NULL,
                language TEXT COLLATE "C" NOT NULL,
                asked_at BIGINT NOT NULL,
                told_at BIGINT,
                awaits_mail BIGINT,
                PRIMARY KEY (report_key, user_id)
            );
            CREATE INDEX followers_by_user ON followers (user_id);
            CREATE INDEX followers_by_email ON followers (lower(email));
            CREATE INDEX followers_unconfirmed ON followers (asked_at) WHERE told_at IS NULL;
            CREATE TABLE follow_links (
                secret_hash TEXT COLLATE "C" PRIMARY KEY,
                report_key BIGINT NOT NULL REFERENCES reports DEFERRABLE,
                user_id TEXT COLLATE "C" NOT NULL REFERENCES users DEFERRABLE,
                purpose TEXT COLLATE "C" NOT NULL
            );
            CREATE INDEX follow_links_by_report ON follow_links (report_key, user_id);
            CREATE INDEX follow_links_by_user ON follow_links (user_id);
            CREATE TABLE updates (
                key BIGINT GENERATED BY DEFAULT AS IDENTITY PRIMARY KEY,
                report_key BIGINT NOT NULL REFERENCES reports DEFERRABLE,
                id TEXT COLLATE "C" NOT NULL,
                author_id TEXT COLLATE "C" NOT NULL REFERENCES users DEFERRABLE,
                is_public BIGINT NOT NULL,
                text TEXT COLLATE "C" NOT NULL,
                created_at BIGINT NOT NULL,
                UNIQUE (report_key, id)
            );
            CREATE INDEX updates_by_author ON updates (author_id);
            CREATE TABLE triage_setups (
                project_key BIGINT PRIMARY KEY REFERENCES projects DEFERRABLE,
                setup TEXT COLLATE "C" NOT NULL
            );
            CREATE TABLE kept_figures (
                project_key BIGINT NOT NULL REFERENCES projects DEFERRABLE,
                measure TEXT COLLATE "C" NOT NULL,
                day BIGINT NOT NULL,
                name TEXT COLLATE "C" NOT NULL,
                total BIGINT NOT NULL,
                PRIMARY KEY (project_key, measure, day, name)
            );
            CREATE TABLE entrants (
                project_key BIGINT NOT NULL REFERENCES projects DEFERRABLE,
                user_id TEXT COLLATE "C" NOT NULL REFERENCES users DEFERRABLE,
                real_name TEXT COLLATE "C" NOT NULL,
                contact TEXT COLLATE "C" NOT NULL,
                PRIMARY KEY (project_key, user_id)
            );
            CREATE INDEX entrants_by_user ON entrants (user_id);
            CREATE TABLE scores (
                report_key BIGINT NOT NULL REFERENCES reports DEFERRABLE,
                juror_id TEXT COLLATE "C" NOT NULL REFERENCES users DEFERRABLE,
                project_key BIGINT NOT NULL REFERENCES projects DEFERRABLE,
                score BIGINT,
                is_shortlisted BIGINT NOT NULL,
                PRIMARY KEY (report_key, juror_id)
            );
            CREATE INDEX scores_by_juror ON scores (juror_id);
            CREATE INDEX scores_by_project ON scores (project_key, report_key);
            CREATE TABLE results (
                project_key BIGINT PRIMARY KEY REFERENCES projects DEFERRABLE,
                basis TEXT COLLATE "C" NOT NULL,
                winning_places BIGINT NOT NULL,
                message TEXT COLLATE "C" NOT NULL
            );
            CREATE TABLE result_entries (
                report_key BIGINT PRIMARY KEY REFERENCES reports DEFERRABLE,
                project_key BIGINT NOT NULL REFERENCES projects DEFERRABLE,
                place BIGINT NOT NULL,
                net_votes BIGINT NOT NULL,
                mean_score DOUBLE PRECISION
            );
            CREATE INDEX result_entries_by_place ON result_entries (project_key, place, report_key);
            CREATE TABLE mutes (
                user_id TEXT COLLATE "C" NOT NULL REFERENCES users DEFERRABLE,
                muted_id TEXT COLLATE "C" NOT NULL REFERENCES users DEFERRABLE,
                PRIMARY KEY (user_id, muted_id)
            );
            CREATE INDEX mutes_by_muted ON mutes (muted_id);
            UPDATE projects SET upgrade_step = 9 WHERE upgrade_step IS NULL;
            DROP TRIGGER report_changed ON reports;
            CREATE TRIGGER report_changed AFTER DELETE OR UPDATE OF
                latitude, longitude, cell, status, form, author_id, task_key, local_date, taken_local, created_at,
                cleaned_at, deleted_at, withheld, kind, awaits_release, town, search_text, fields, job_key, ward,
                crew_id, reference_number
            ON reports FOR EACH ROW EXECUTE FUNCTION log_report_change();
            """)
}
