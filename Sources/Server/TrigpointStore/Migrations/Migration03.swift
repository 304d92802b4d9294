import Database

extension Migration {
    static let voiceNotes = Migration(
        3,
        """
        CREATE TABLE voice_notes (
            report_key INTEGER PRIMARY KEY REFERENCES reports,
            sha256 TEXT NOT NULL,
            media_type TEXT NOT NULL,
            duration_s REAL NOT NULL,
            byte_count INTEGER NOT NULL
        ) STRICT;
        """)
}
