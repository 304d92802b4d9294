extension Connection {
    /// Copies rows into the table of the same name in another database. The target's columns decide what is copied.
    ///
    /// - Parameter change: Can edit a row's values, keyed by column name, or return false to skip the row.
    public func copyRows(
        of table: SQL, where condition: SQL = "TRUE", to target: Connection,
        change: ((inout [String: DatabaseValue]) throws -> Bool)? = nil
    ) throws {
        let columns = try target.columns(of: table)
        let insert = "INSERT INTO \(table.text) (\(columns.quoted)) VALUES (\(columns.placeholders))"
        var batch = InsertBatch()
        try forEachRow(of: table, columns, where: condition) { values in
            var values = values
            if let change {
                var named = Dictionary(uniqueKeysWithValues: zip(columns, values))
                guard try change(&named) else { return }
                values = columns.map { named[$0] ?? .null }
            }
            batch.append(SQL(composed: insert, values: values))
            // With `change`, insert each row at once, because the next change may depend on it.
            if change != nil || batch.count >= 200 { try target.insert(exchange(&batch, with: InsertBatch())) }
        }
        try target.insert(batch)
        if columns.contains("key") { try target.driver.advanceKeySequence(of: table.text) }
    }

    public func columns(of table: SQL) throws -> [String] { try driver.columns(of: table.text) }

    /// Defers foreign key checks until the transaction ends, so that a row may refer to one that is inserted later.
    public func deferForeignKeys() throws { try driver.deferForeignKeys() }

    /// Replaces the rows of all of the target's tables with this database's.
    public func replaceRows(in target: Connection, _ schema: Schema) throws {
        let tables = try schema.tables()
        try target.deferForeignKeys()
        for table in tables { try target.run(SQL(composed: "DELETE FROM \(table)")) }
        for table in tables { try copyRows(of: SQL(composed: table), to: target) }
        for index in schema.substringIndexes where tables.contains(index.texts.text) { try index.rebuild(in: target) }
        // Without fresh statistics, PostgreSQL would plan queries as if the tables were empty.
        guard target.driver.dialect == .postgres else { return }
        for table in tables + schema.substringIndexes.map(\.grams.text) {
            try target.run(SQL(composed: "ANALYZE \(table)"))
        }
    }

    /// Returns the tables whose rows differ from the other database's in any value.
    public func tables(differingFrom other: Connection, _ schema: Schema) throws -> [String] {
        try schema.tables().filter { try checksum(of: $0) != other.checksum(of: $0) }
    }

    /// Returns a checksum that ignores row order. It uses Swift's seeded hash, so compare it only within one process.
    private func checksum(of table: String) throws -> Int {
        var sum = 0
        try forEachRow(of: SQL(composed: table), driver.columns(of: table)) { sum &+= $0.hashValue }
        return sum
    }

    private func forEachRow(
        of table: SQL, _ columns: [String], where condition: SQL = "TRUE", _ visit: ([DatabaseValue]) throws -> Void
    ) throws {
        let query = "SELECT \(columns.quoted) FROM \(table.text) WHERE \(condition.text)"
        try forEachRow(SQL(composed: query, values: condition.values)) { row in
            try visit(columns.map { _ in row.advance() ?? .null })
        }
    }
}

extension [String] {
    var quoted: String { map { "\"\($0)\"" }.joined(separator: ", ") }
    var placeholders: String { map { _ in "?" }.joined(separator: ", ") }
}
