extension Connection {
    /// Copies rows into the table of the same name in another database, which decides what the columns are.
    ///
    /// - Parameter change: Can alter a row's values, by their columns, or return false to leave the row out.
    public func copyRows(
        of table: SQL, where condition: SQL = "TRUE", to target: Connection, skippingKnown: Bool = false,
        change: (inout [String: DatabaseValue]) throws -> Bool = { _ in true }
    ) throws {
        let columns = try target.columns(of: table)
        let (list, gaps) = (
            columns.map { "\"\($0)\"" }.joined(separator: ", "), columns.map { _ in "?" }.joined(separator: ", ")
        )
        let insert =
            "INSERT INTO \(table.text) (\(list)) VALUES (\(gaps))" + (skippingKnown ? " ON CONFLICT DO NOTHING" : "")
        try target.withStatement(insert) { insertion in
            try withStatement("SELECT \(list) FROM \(table.text) WHERE \(condition.text)") { query in
                try execute(query, with: condition.values[...]) { row in
                    var values = Dictionary(uniqueKeysWithValues: columns.map { ($0, row.advance() ?? .null) })
                    guard try change(&values) else { return }
                    try target.execute(insertion, with: columns.map { values[$0] ?? .null }[...]) { _ in }
                }
            }
        }
    }

    public func columns(of table: SQL) throws -> [String] {
        try rows("SELECT name FROM pragma_table_info(\(table.text))") { try $0.next() }
    }

    /// Until the transaction ends, so that rows may refer to others that come after them.
    public func deferReferences() throws { try runScript("PRAGMA defer_foreign_keys = ON") }
}

/// A database in a file of its own, for carrying rows from one store to another. Every method blocks.
public enum PortableDatabase {
    /// Makes the file or brings it up to date, and lends it inside one transaction.
    public static func with<Value>(path: String, migrations: [Migration], _ body: (Connection) throws -> Value) throws
        -> Value
    {
        let db = try Connection(path: path, as: .temporary)
        // The file may come from elsewhere, and tables are all that it should hold.
        guard try db.value("SELECT COUNT(*) FROM sqlite_schema WHERE type IN ('trigger', 'view')") == 0 else {
            throw DatabaseError(code: 1, message: "the file holds triggers or views", sql: "")
        }
        try db.migrate(through: migrations)
        return try db.transaction(writing: true, body)
    }
}
