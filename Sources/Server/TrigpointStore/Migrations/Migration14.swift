import Database

extension Migration {
    /// Gives "after" photos their own report `kind`, in place of `withheld = 'after'`.
    static let reportKinds = Migration(
        14,
        sqlite: """
            ALTER TABLE reports ADD COLUMN kind INTEGER NOT NULL DEFAULT 0;
            ALTER TABLE reports ADD COLUMN is_accepted INTEGER NOT NULL DEFAULT 0;
            UPDATE reports SET kind = 1, is_accepted = is_cleared, is_cleared = 0, withheld = NULL WHERE withheld = 'after';
            DROP INDEX reports_by_time;
            CREATE INDEX reports_by_time ON reports
                (project_key, created_at, key, deleted_at, withheld, kind, status, form, local_date, latitude, longitude);
            DROP INDEX reports_by_cell;
            CREATE INDEX reports_by_cell ON reports
                (project_key, cell, deleted_at, withheld, kind, latitude, longitude, status, created_at, cleaned_at);
            DROP INDEX reports_by_standing;
            CREATE INDEX reports_by_standing ON reports
                (project_key, feed_cell, standing, key, deleted_at, withheld, kind, public_latitude, public_longitude);
            """,
        postgres: """
            ALTER TABLE reports ADD COLUMN kind BIGINT NOT NULL DEFAULT 0;
            ALTER TABLE reports ADD COLUMN is_accepted BIGINT NOT NULL DEFAULT 0;
            UPDATE reports SET kind = 1, is_accepted = is_cleared, is_cleared = 0, withheld = NULL WHERE withheld =
                'after';
            DROP INDEX reports_by_time;
            CREATE INDEX reports_by_time ON reports
                (project_key, created_at, key, deleted_at, withheld, kind, status, form, local_date, latitude,
                    longitude);
            DROP INDEX reports_by_cell;
            CREATE INDEX reports_by_cell ON reports
                (project_key, cell, deleted_at, withheld, kind, latitude, longitude, status, created_at, cleaned_at);
            DROP INDEX reports_by_standing;
            CREATE INDEX reports_by_standing ON reports
                (project_key, feed_cell, standing, key, deleted_at, withheld, kind, public_latitude, public_longitude);
            """)
}
