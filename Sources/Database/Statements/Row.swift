import CSQLite
import Foundation

/// The current row of a query. Columns are read in the order in which they were selected.
public struct Row: ~Copyable {
    /// Nil when the row has been read into `values`.
    private let statement: OpaquePointer?
    private let values: [DatabaseValue]
    private let sql: String
    private let columnCount: Int32
    private var column: Int32 = -1

    init(_ statement: OpaquePointer) {
        (self.statement, values, sql, columnCount) = (statement, [], "", sqlite3_column_count(statement))
    }

    package init(_ values: [DatabaseValue], of sql: String) {
        (statement, self.values, self.sql, columnCount) = (nil, values, sql, Int32(values.count))
    }

    @inlinable public mutating func next<Value: DatabaseValueConvertible>(_ type: Value.Type = Value.self) throws
        -> Value
    {
        guard let stored = advance(), let value = Value(databaseValue: stored) else { throw mismatch(type) }
        return value
    }

    public mutating func nextJSON<Value: Decodable>(_ type: Value.Type = Value.self) throws -> Value {
        try JSONDecoder().decode(type, from: Data(next(String.self).utf8))
    }

    /// Only from SQLite.
    public mutating func nextBytes() throws -> Data {
        column += 1
        guard let start = sqlite3_column_blob(statement, column) else { throw mismatch(Data.self) }
        return Data(bytes: start, count: Int(sqlite3_column_bytes(statement, column)))
    }

    /// Nil after the last column.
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
        DatabaseError(
            .other, "column \(column + 1) holds no \(type)",
            in: statement.map { String(cString: sqlite3_sql($0)) } ?? sql)
    }
}

/// A type that is read from several columns.
public protocol RowDecodable {
    init(row: inout Row) throws
}
