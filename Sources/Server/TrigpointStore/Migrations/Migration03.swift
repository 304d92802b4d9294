import Database

extension Migration {
    static let voiceNotes = Migration(
        3,
        sqlite: """
            CREATE TABLE voice_notes (
                report_key INTEGER PRIMARY KEY REFERENCES reports,
                sha256 TEXT NOT NULL,
                media_type TEXT NOT NULL,
                duration_s REAL NOT NULL,
                byte_count INTEGER NOT NULL
            ) STRICT;
            """,
        postgres: """
            CREATE TABLE voice_notes (
                report_key BIGINT PRIMARY KEY REFERENCES reports DEFERRABLE,
                sha256 TEXT COLLATE "C" NOT NULL,
                media_type TEXT COLLATE "C" NOT NULL,
                duration_s DOUBLE PRECISION NOT NULL,
                byte_count BIGINT NOT NULL
            );
            """)
}
