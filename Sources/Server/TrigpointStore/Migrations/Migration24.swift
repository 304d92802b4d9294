import Database

extension Migration {
    /// Adds videos and documents.
    static let attachments = Migration(
        24,
        sqlite: """
            CREATE TABLE videos (
                photo_id TEXT PRIMARY KEY REFERENCES photos,
                sha256 TEXT NOT NULL,
                byte_count INTEGER NOT NULL,
                format TEXT NOT NULL,
                duration_s REAL NOT NULL,
                plays_everywhere INTEGER NOT NULL
            ) STRICT;
            CREATE INDEX videos_by_hash ON videos (sha256);
            CREATE TABLE report_documents (
                id TEXT PRIMARY KEY,
                report_key INTEGER NOT NULL REFERENCES reports,
                sha256 TEXT NOT NULL,
                byte_count INTEGER NOT NULL,
                file_name TEXT NOT NULL,
                page_count INTEGER NOT NULL,
                upload_id TEXT,
                created_at INTEGER NOT NULL,
                words TEXT NOT NULL
            ) STRICT;
            CREATE UNIQUE INDEX report_documents_by_report ON report_documents (report_key, sha256);
            CREATE INDEX report_documents_by_hash ON report_documents (sha256);
            CREATE TABLE job_documents (
                id TEXT PRIMARY KEY,
                job_key INTEGER NOT NULL REFERENCES site_jobs,
                sha256 TEXT NOT NULL,
                byte_count INTEGER NOT NULL,
                file_name TEXT NOT NULL,
                page_count INTEGER NOT NULL,
                upload_id TEXT,
                created_at INTEGER NOT NULL,
                words TEXT NOT NULL
            ) STRICT;
            CREATE UNIQUE INDEX job_documents_by_job ON job_documents (job_key, sha256);
            CREATE INDEX job_documents_by_hash ON job_documents (sha256);
            ALTER TABLE galleries ADD COLUMN shows_videos INTEGER NOT NULL DEFAULT 0;
            """,
        postgres: """
            CREATE TABLE videos (
                photo_id TEXT COLLATE "C" PRIMARY KEY REFERENCES photos DEFERRABLE,
                sha256 TEXT COLLATE "C" NOT NULL,
                byte_count BIGINT NOT NULL,
                format TEXT COLLATE "C" NOT NULL,
                duration_s DOUBLE PRECISION NOT NULL,
                plays_everywhere BIGINT NOT NULL
            );
            CREATE INDEX videos_by_hash ON videos (sha256);
            CREATE TABLE report_documents (
                id TEXT COLLATE "C" PRIMARY KEY,
                report_key BIGINT NOT NULL REFERENCES reports DEFERRABLE,
                sha256 TEXT COLLATE "C" NOT NULL,
                byte_count BIGINT NOT NULL,
                file_name TEXT COLLATE "C" NOT NULL,
                page_count BIGINT NOT NULL,
                upload_id TEXT COLLATE "C",
                created_at BIGINT NOT NULL,
                words TEXT COLLATE "C" NOT NULL
            );
            CREATE UNIQUE INDEX report_documents_by_report ON report_documents (report_key, sha256);
            CREATE INDEX report_documents_by_hash ON report_documents (sha256);
            CREATE TABLE job_documents (
                id TEXT COLLATE "C" PRIMARY KEY,
                job_key BIGINT NOT NULL REFERENCES site_jobs DEFERRABLE,
                sha256 TEXT COLLATE "C" NOT NULL,
                byte_count BIGINT NOT NULL,
                file_name TEXT COLLATE "C" NOT NULL,
                page_count BIGINT NOT NULL,
                upload_id TEXT COLLATE "C",
                created_at BIGINT NOT NULL,
                words TEXT COLLATE "C" NOT NULL
            );
            CREATE UNIQUE INDEX job_documents_by_job ON job_documents (job_key, sha256);
            CREATE INDEX job_documents_by_hash ON job_documents (sha256);
            ALTER TABLE galleries ADD COLUMN shows_videos BIGINT NOT NULL DEFAULT 0;
            """)
}
