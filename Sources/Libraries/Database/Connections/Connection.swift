/// A database connection. `DatabasePool` passes it to a closure, inside a transaction.
public final class Connection {
    let driver: any Driver

    init(_ driver: any Driver) { self.driver = driver }

    convenience init(path: String, as use: SQLiteDriver.Use) throws { self.init(try SQLiteDriver(path: path, as: use)) }

    /// Runs a statement, and returns the number of rows that it inserted, updated or deleted.
    @discardableResult
    public func run(_ sql: SQL) throws -> Int {
        try checkCancellation()
        return try driver.execute(sql) { _ in }
    }

    /// Visits the rows one at a time, in constant memory. On PostgreSQL that holds only if `visit` runs no statement.
    public func forEachRow(_ sql: SQL, _ visit: (inout Row) throws -> Void) throws {
        try checkCancellation()
        _ = try driver.execute(sql, visit)
    }

    public func insert(_ rows: InsertBatch) throws {
        if rows.count > 0 { _ = try driver.insert(rows, wantsKeys: false) }
    }

    /// Inserts the rows and returns each one's `key`, or nil where `ON CONFLICT DO NOTHING` skipped the row.
    public func insertReturningKeys(_ rows: InsertBatch) throws -> [Int64?] {
        rows.count > 0 ? try driver.insert(rows, wantsKeys: true) : []
    }

    @inlinable public func rows<Value>(_ sql: SQL, _ decode: (inout Row) throws -> Value) throws -> [Value] {
        var values: [Value] = []
        try forEachRow(sql) { values.append(try decode(&$0)) }
        return values
    }

    public func rows<Value: RowDecodable>(_ sql: SQL, as type: Value.Type = Value.self) throws -> [Value] {
        try rows(sql, Value.init(row:))
    }

    public func row<Value: RowDecodable>(_ sql: SQL, as type: Value.Type = Value.self) throws -> Value? {
        try rows(sql, as: type).first
    }

    /// Returns the first column of every row.
    @inlinable public func values<Value: DatabaseValueConvertible>(_ sql: SQL, as type: Value.Type = Value.self) throws
        -> [Value]
    {
        try rows(sql) { try $0.next(type) }
    }

    /// Returns the first column of the first row, or nil if there is no row or the column is null.
    public func value<Value: DatabaseValueConvertible>(_ sql: SQL, as type: Value.Type = Value.self) throws -> Value? {
        try rows(sql) { try $0.next(Value?.self) }.first ?? nil
    }

    func transaction<Value>(writing: Bool, _ body: (Connection) throws -> Value) throws -> Value {
        try driver.begin(writing: writing)
        do {
            let value = try body(self)
            try driver.commit()
            return value
        } catch {
            driver.rollBack()
            throw error
        }
    }

    /// The SQLite driver, or nil on PostgreSQL.
    var sqlite: SQLiteDriver? { driver as? SQLiteDriver }
}
