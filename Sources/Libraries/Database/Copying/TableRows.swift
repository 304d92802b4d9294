/// Some rows of a table, held in memory so that they can be copied to another database in several transactions.
public struct TableRows: Sendable {
    /// What an insertion does with a row whose key is taken.
    public enum Conflict: Sendable {
        case fail, skip
        case replace(by: String)
    }

    public let table: SQL
    public let columns: [String]
    public var values: [[DatabaseValue]]

    public init(table: SQL, columns: [String], values: [[DatabaseValue]] = []) {
        (self.table, self.columns, self.values) = (table, columns, values)
    }

    /// Returns rows of the same table with other values.
    public func with(_ values: some Sequence<[DatabaseValue]>) -> TableRows {
        TableRows(table: table, columns: columns, values: Array(values))
    }

    /// A column of one row. A column that the table lacks is null, and cannot be set.
    public subscript(row: Int, column: String) -> DatabaseValue {
        get { columns.firstIndex(of: column).map { values[row][$0] } ?? .null }
        set { if let index = columns.firstIndex(of: column) { values[row][index] = newValue } }
    }
}

extension Connection {
    /// Returns the rows that follow the last of `previous`, by primary key: up to 2,000, or about 4 MB. SQLite only.
    public func rows(after previous: TableRows, where condition: SQL = "TRUE") throws -> TableRows {
        struct Full: Error {}
        let (table, columns) = (previous.table.text, previous.columns)
        let primaryKey: [String] = try values("SELECT name FROM pragma_table_info(\(table)) WHERE pk > 0 ORDER BY pk")
        guard !primaryKey.isEmpty, primaryKey.allSatisfy(columns.contains) else {
            throw DatabaseError(.other, "the table \(table) lacks its primary key")
        }
        let last = previous.values.indices.last.map { row in primaryKey.map { previous[row, $0] } } ?? []
        let follows = last.isEmpty ? "TRUE" : "(\(primaryKey.quoted)) > (\(primaryKey.placeholders))"
        let query = """
            SELECT \(columns.quoted) FROM \(table) WHERE \(follows) AND \(condition.text)
            ORDER BY \(primaryKey.quoted) LIMIT 2000
            """
        var (found, bytes) = (previous.with([]), 0)
        do {
            try forEachRow(SQL(composed: query, values: last + condition.values)) { row in
                let values = columns.map { _ in row.advance() ?? .null }
                found.values.append(values)
                for case .text(let text) in values { bytes += text.utf8.count }
                if bytes > 4_000_000 { throw Full() }
            }
        } catch is Full {}
        return found
    }

    public func insert(_ rows: TableRows, onConflict conflict: TableRows.Conflict = .fail) throws {
        let (table, columns) = (rows.table.text, rows.columns)
        let ending =
            switch conflict {
            case .fail: ""
            case .skip: " ON CONFLICT DO NOTHING"
            case .replace(let key):
                " ON CONFLICT (\(key)) DO UPDATE SET "
                    + columns.filter { $0 != key }.map { "\"\($0)\" = excluded.\"\($0)\"" }.joined(separator: ", ")
            }
        let statement = "INSERT INTO \(table) (\(columns.quoted)) VALUES (\(columns.placeholders))\(ending)"
        var batch = InsertBatch(expecting: rows.values.count)
        for values in rows.values { batch.append(SQL(composed: statement, values: values)) }
        try insert(batch)
        if columns.contains("key") { try driver.advanceKeySequence(of: table) }
    }

    /// Sets one column of the row with the given `key`.
    public func set(_ column: String, to value: DatabaseValue, inRow key: Int64, of table: SQL) throws {
        try run(
            SQL(
                composed: "UPDATE \(table.text) SET \([column].quoted) = ? WHERE key = ?",
                values: [value, .integer(key)]))
    }
}
