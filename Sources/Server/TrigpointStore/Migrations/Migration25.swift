import Database

extension Migration {
    /// Adds the language of each user's mail and pushes.
    static let languages = Migration(
        25,
        sqlite: """
            ALTER TABLE users ADD COLUMN language TEXT;
            """,
        postgres: """
            ALTER TABLE users ADD COLUMN language TEXT COLLATE "C";
            """)
}
