/// Everything needed to create a database, or to copy one between SQLite and PostgreSQL.
public struct Schema: Sendable {
    let migrations: [Migration]
    let substringIndexes: [SubstringIndex]

    public init(migrations: [Migration], substringIndexes: [SubstringIndex] = []) {
        (self.migrations, self.substringIndexes) = (migrations, substringIndexes)
    }

    /// Returns the names of the tables, without those of full-text indexes. This blocks the thread.
    func tables() throws -> [String] {
        try PortableDatabase.with(path: ":memory:", migrations: migrations) { try $0.sqliteTables() }
    }

    func upTo(format: Int) -> Schema {
        Schema(migrations: migrations.filter { $0.number <= format }, substringIndexes: substringIndexes)
    }
}
