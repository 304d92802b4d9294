import Database

extension Migration {
    static let search = Migration(
        4,
        sqlite: """
            CREATE TABLE report_texts (key INTEGER PRIMARY KEY REFERENCES reports, text TEXT NOT NULL) STRICT;
            CREATE VIRTUAL TABLE report_grams USING fts5 (
                text, content = '', columnsize = 0, detail = none, tokenize = 'trigram case_sensitive 1');

            CREATE TABLE report_values (
                report_key INTEGER NOT NULL REFERENCES reports,
                ordinal INTEGER NOT NULL,
                project_key INTEGER NOT NULL,
                field TEXT NOT NULL,
                text TEXT NOT NULL,
                number REAL,
                day TEXT,
                PRIMARY KEY (report_key, ordinal)
            ) STRICT, WITHOUT ROWID;
            CREATE INDEX report_values_by_number ON report_values (project_key, field, number) WHERE number IS NOT NULL;
            CREATE INDEX report_values_by_day ON report_values (project_key, field, day) WHERE day IS NOT NULL;

            DROP INDEX reports_by_time;
            CREATE INDEX reports_by_time ON reports (project_key, created_at, key, deleted_at, status, form, local_date);
            DROP INDEX reports_by_cell;
            CREATE INDEX reports_by_cell ON reports (project_key, cell, deleted_at, latitude, longitude);

            CREATE TABLE reports_to_index (report_key INTEGER PRIMARY KEY REFERENCES reports) STRICT;
            INSERT INTO reports_to_index SELECT key FROM reports;
            """,
        postgres: """
            CREATE TABLE report_texts (key BIGINT PRIMARY KEY REFERENCES reports DEFERRABLE, text TEXT COLLATE "C" NOT
                NULL);
            CREATE TABLE report_grams (key BIGINT PRIMARY KEY, grams INTEGER[] NOT NULL);
            CREATE INDEX ON report_grams USING gin (grams) WITH (gin_pending_list_limit = 256);
            CREATE TABLE report_values (
                report_key BIGINT NOT NULL REFERENCES reports DEFERRABLE,
                ordinal BIGINT NOT NULL,
                project_key BIGINT NOT NULL,
                field TEXT COLLATE "C" NOT NULL,
                text TEXT COLLATE "C" NOT NULL,
                number DOUBLE PRECISION,
                day TEXT COLLATE "C",
                PRIMARY KEY (report_key, ordinal)
            );
            CREATE INDEX report_values_by_number ON report_values (project_key, field, number) WHERE number IS NOT NULL;
            CREATE INDEX report_values_by_day ON report_values (project_key, field, day) WHERE day IS NOT NULL;
            DROP INDEX reports_by_time;
            CREATE INDEX reports_by_time ON reports (project_key, created_at, key, deleted_at, status, form,
                local_date);
            DROP INDEX reports_by_cell;
            CREATE INDEX reports_by_cell ON reports (project_key, cell, deleted_at, latitude, longitude);
            CREATE TABLE reports_to_index (report_key BIGINT PRIMARY KEY REFERENCES reports DEFERRABLE);
            """)
}
