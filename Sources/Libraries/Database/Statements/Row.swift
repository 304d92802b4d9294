import CSQLite
import Foundation

/// The current row of a query.
///
///     let title: String = try row["title"]
///
/// Each selected column needs a name of its own, so give an expression or a repeated name one with `AS`.
public struct Row: ~Copyable {
    /// The SQLite statement, or nil if the row's columns are in `values`, as they are for PostgreSQL.
    private let statement: OpaquePointer?
    private let values: [DatabaseValue]
    private let names: [String]
    private let sql: String
    private let columnCount: Int32
    private var column: Int32 = -1
    /// For each column, the address of the literal that has named it. The rows of one query share it, so that names
    /// are compared only for the first.
    private var knownNames = UnsafeMutableBufferPointer<UnsafePointer<UInt8>?>(start: nil, count: 0)

    init(_ statement: OpaquePointer, knownNames: UnsafeMutableBufferPointer<UnsafePointer<UInt8>?>) {
        self.knownNames = knownNames
        (self.statement, values, names, sql, columnCount) = (statement, [], [], "", sqlite3_column_count(statement))
    }

    package init(_ values: [DatabaseValue], named names: [String], of sql: String) {
        (statement, self.values, self.names, self.sql, columnCount) = (nil, values, names, sql, Int32(values.count))
    }

    @inlinable public subscript<Value: DatabaseValueConvertible>(name: StaticString, as type: Value.Type = Value.self)
        -> Value
    {
        mutating get throws {
            try seek(name)
            return try next(type)
        }
    }

    /// Decodes a column that holds JSON.
    public mutating func json<Value: Decodable>(_ name: StaticString, as type: Value.Type = Value.self) throws -> Value
    {
        try seek(name)
        return try nextJSON(type)
    }

    /// Reads the column after the one that was read last. Use it only in a loop where names are measurably slower.
    @inlinable public mutating func next<Value: DatabaseValueConvertible>(_ type: Value.Type = Value.self) throws
        -> Value
    {
        guard let stored = advance(), let value = Value(databaseValue: stored) else { throw mismatch(type) }
        return value
    }

    public mutating func nextJSON<Value: Decodable>(_ type: Value.Type = Value.self) throws -> Value {
        try JSONDecoder().decode(type, from: Data(next(String.self).utf8))
    }

    /// Reads the next column as a blob. This works only on SQLite.
    public mutating func nextBytes() throws -> Data {
        column += 1
        guard let start = sqlite3_column_blob(statement, column) else { throw mismatch(Data.self) }
        return Data(bytes: start, count: Int(sqlite3_column_bytes(statement, column)))
    }

    /// Makes the named column the next one. The search starts after the last column read, where it usually ends too.
    @usableFromInline mutating func seek(_ name: StaticString) throws {
        assert((0..<columnCount).count { isColumn($0, named: name) } < 2, "Two columns are named \(name): \(text)")
        let next = Int(column + 1)
        if next < knownNames.count, knownNames[next] == name.utf8Start { return }
        if let known = knownNames.firstIndex(of: name.utf8Start) {
            column = Int32(known) - 1
            return
        }
        for step in 0..<columnCount where isColumn((column + 1 + step) % columnCount, named: name) {
            column = (column + 1 + step) % columnCount - 1
            if Int(column + 1) < knownNames.count { knownNames[Int(column + 1)] = name.utf8Start }
            return
        }
        throw DatabaseError(.other, "no column is named \(name)", in: text)
    }

    private func isColumn(_ index: Int32, named name: StaticString) -> Bool {
        let wanted = UnsafeRawPointer(name.utf8Start).assumingMemoryBound(to: CChar.self)
        guard let statement else { return names[Int(index)].withCString { sqlite3_stricmp($0, wanted) == 0 } }
        return sqlite3_stricmp(sqlite3_column_name(statement, index), wanted) == 0
    }

    private var text: String { statement.map { String(cString: sqlite3_sql($0)) } ?? sql }

    /// Moves to the next column and returns its value, or nil after the last column.
    @usableFromInline mutating func advance() -> DatabaseValue? {
        column += 1
        guard column < columnCount else { return nil }
        guard let statement else { return values[Int(column)] }
        let value = sqlite3_column_value(statement, column)
        switch sqlite3_value_type(value) {
        case SQLITE_INTEGER: return .integer(sqlite3_value_int64(value))
        case SQLITE_FLOAT: return .real(sqlite3_value_double(value))
        case SQLITE_TEXT:
            let bytes = UnsafeBufferPointer(start: sqlite3_value_text(value), count: Int(sqlite3_value_bytes(value)))
            return .text(String(decoding: bytes, as: UTF8.self))
        default: return .null
        }
    }

    @usableFromInline func mismatch(_ type: Any.Type) -> DatabaseError {
        DatabaseError(.other, "column \(column + 1) holds no \(type)", in: text)
    }
}

/// A type that is read from several columns.
public protocol RowDecodable {
    init(row: inout Row) throws
}
