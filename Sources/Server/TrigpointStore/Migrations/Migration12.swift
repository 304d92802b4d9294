import Database

extension Migration {
    /// The first format that supports PostgreSQL. Later migrations must change existing rows there too.
    static let maintenance = Migration(
        12,
        sqlite: """
            CREATE TABLE identity (id TEXT PRIMARY KEY, is_paired INTEGER NOT NULL) STRICT;

            CREATE TABLE original_holds (
                id TEXT NOT NULL,
                sha256 TEXT NOT NULL,
                is_removal INTEGER NOT NULL,
                expires_at INTEGER NOT NULL,
                PRIMARY KEY (id, sha256)
            ) STRICT, WITHOUT ROWID;
            CREATE INDEX original_holds_by_hash ON original_holds (sha256);
            CREATE INDEX voice_notes_by_original ON voice_notes (sha256);
            CREATE INDEX likeness_quarters_by_original ON likeness_quarters (sha256);
            CREATE INDEX notifications_by_report ON notifications (report_key) WHERE report_key IS NOT NULL;
            CREATE INDEX notifications_by_comment ON notifications (comment_key) WHERE comment_key IS NOT NULL;
            CREATE INDEX webhook_deliveries_by_report ON webhook_deliveries (report_id);
            ALTER TABLE reports ADD COLUMN erased_at INTEGER;

            ALTER TABLE projects ADD COLUMN quota_bytes INTEGER;
            ALTER TABLE projects ADD COLUMN stored_bytes INTEGER NOT NULL DEFAULT 0;
            UPDATE projects SET stored_bytes = (
                SELECT COALESCE(SUM(byte_count), 0) FROM reports JOIN photos ON report_key = reports.key
                    JOIN originals ON originals.sha256 = photos.sha256 WHERE project_key = projects.key
            ) + (
                SELECT COALESCE(SUM(byte_count), 0) FROM voice_notes JOIN reports ON report_key = reports.key
                WHERE project_key = projects.key
            );
            """,
        postgres: """
            CREATE TABLE identity (id TEXT COLLATE "C" PRIMARY KEY, is_paired BIGINT NOT NULL);
            CREATE TABLE original_holds (
                id TEXT COLLATE "C" NOT NULL,
                sha256 TEXT COLLATE "C" NOT NULL,
                is_removal BIGINT NOT NULL,
                expires_at BIGINT NOT NULL,
                PRIMARY KEY (id, sha256)
            );
            CREATE INDEX original_holds_by_hash ON original_holds (sha256);
            CREATE INDEX voice_notes_by_original ON voice_notes (sha256);
            CREATE INDEX likeness_quarters_by_original ON likeness_quarters (sha256);
            CREATE INDEX notifications_by_report ON notifications (report_key) WHERE report_key IS NOT NULL;
            CREATE INDEX notifications_by_comment ON notifications (comment_key) WHERE comment_key IS NOT NULL;
            CREATE INDEX webhook_deliveries_by_report ON webhook_deliveries (report_id);
            ALTER TABLE reports ADD COLUMN erased_at BIGINT;
            ALTER TABLE projects ADD COLUMN quota_bytes BIGINT;
            ALTER TABLE projects ADD COLUMN stored_bytes BIGINT NOT NULL DEFAULT 0;
            """)
}
