import Database

extension Migration {
    /// Adds the language of each user's mail and pushes, and the clients whose jobs a gallery may show.
    static let languages = Migration(
        25,
        sqlite: """
            ALTER TABLE users ADD COLUMN language TEXT;
            ALTER TABLE galleries ADD COLUMN clients TEXT;
            """,
        postgres: """
            ALTER TABLE users ADD COLUMN language TEXT COLLATE "C";
            ALTER TABLE galleries ADD COLUMN clients TEXT COLLATE "C";
            """)
}
