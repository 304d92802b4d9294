/// All that is needed to make a database, or to copy one from one system to another.
public struct Schema: Sendable {
    let migrations: [Migration]
    let substringIndexes: [SubstringIndex]

    public init(migrations: [Migration], substringIndexes: [SubstringIndex] = []) {
        (self.migrations, self.substringIndexes) = (migrations, substringIndexes)
    }

    /// Without those that only serve as an index. Blocks.
    func tables() throws -> [String] {
        try PortableDatabase.with(path: ":memory:", migrations: migrations) { try $0.sqliteTables() }
    }

    func upTo(format: Int) -> Schema {
        Schema(migrations: migrations.filter { $0.number <= format }, substringIndexes: substringIndexes)
    }
}
