import CSQLite

/// One SQLite connection, lent to a closure by `DatabasePool` inside a transaction.
public final class Connection {
    enum Use {
        case writer, reader, temporary
        /// Of a file that is not ours.
        case guest

        fileprivate var pragmas: String {
            switch self {
            // Large pages make bulk writes almost twice as quick. A file that exists keeps its own size.
            case .writer:
                """
                PRAGMA page_size = 16384; PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON
                """
            case .reader, .guest: "PRAGMA query_only = ON; PRAGMA cache_size = -6000"
            case .temporary:
                """
                PRAGMA page_size = 16384; PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA threads = 2
                """
            }
        }
    }

    private static let statementCacheLimit = 200
    private static let configuration: Void = sqlite_stop_counting_memory()

    private let handle: OpaquePointer
    private var statements: [SQL.Shape: OpaquePointer] = [:]

    init(path: String, as use: Use) throws {
        Self.configuration
        var opened: OpaquePointer?
        let flags =
            (use == .guest ? SQLITE_OPEN_READONLY : SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE) | SQLITE_OPEN_NOMUTEX
        let status = sqlite3_open_v2(path, &opened, flags, nil)
        guard status == SQLITE_OK, let opened else {
            sqlite3_close(opened)
            throw DatabaseError(code: status, message: String(cString: sqlite3_errstr(status)), sql: "open \(path)")
        }
        handle = opened
        // Another process, such as a command run beside the server, may hold the write lock for a moment.
        sqlite3_busy_timeout(handle, 10_000)
        try runScript(use.pragmas)
    }

    deinit {
        forgetStatements()
        sqlite3_close(handle)
    }

    /// Returns the number of rows that were inserted, updated or deleted.
    @discardableResult
    public func run(_ sql: SQL) throws -> Int {
        try forEachRow(sql) { _ in }
        return Int(sqlite3_changes(handle))
    }

    /// Visits the rows one at a time, in constant memory.
    public func forEachRow(_ sql: SQL, _ visit: (inout Row) throws -> Void) throws {
        try withStatement(sql.shape) { try execute($0, with: sql.values[...], visit) }
    }

    func execute(
        _ statement: OpaquePointer, with values: ArraySlice<DatabaseValue>, _ visit: (inout Row) throws -> Void
    ) throws {
        sqlite3_reset(statement)
        try bind(values, to: statement)
        while try step(statement) {
            var row = Row(statement)
            try visit(&row)
        }
    }

    /// For a statement whose text is put together, and which is not worth keeping.
    func withStatement(_ text: String, _ body: (OpaquePointer) throws -> Void) throws {
        let statement = try prepare(text)
        defer { sqlite3_finalize(statement) }
        try body(statement)
    }

    /// Returns each row's key, or nil where `ON CONFLICT DO NOTHING` has left the row out.
    @discardableResult
    public func insert(_ rows: Insertions) throws -> [Int64?] {
        guard rows.count > 0 else { return [] }
        let width = rows.values.count / rows.count
        return try withStatement(rows.shape) { statement in
            try (0..<rows.count).map { index in
                try execute(statement, with: rows.values[index * width..<(index + 1) * width]) { _ in }
                return sqlite3_changes(handle) == 1 ? sqlite3_last_insert_rowid(handle) : nil
            }
        }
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

    /// The first column of the first row. Nil when there is no row, or the column is null.
    public func value<Value: DatabaseValueConvertible>(_ sql: SQL, as type: Value.Type = Value.self) throws -> Value? {
        try rows(sql) { try $0.next(Value?.self) }.first ?? nil
    }

    func transaction<Value>(writing: Bool, _ body: (Connection) throws -> Value) throws -> Value {
        try run(writing ? "BEGIN IMMEDIATE" : "BEGIN")
        do {
            let value = try body(self)
            try run("COMMIT")
            return value
        } catch {
            // SQLite has already rolled back after some errors, a full disk among them.
            if sqlite3_get_autocommit(handle) == 0 { _ = try? run("ROLLBACK") }
            throw error
        }
    }

    func runScript(_ script: String) throws {
        guard sqlite3_exec(handle, script, nil, nil, nil) == SQLITE_OK else { throw lastError(in: script) }
    }

    private func withStatement<Value>(_ shape: SQL.Shape, _ body: (OpaquePointer) throws -> Value) throws -> Value {
        // Out of the cache while in use, so that `body` may run the same statement again.
        let statement = try statements.removeValue(forKey: shape) ?? prepare(shape.text)
        defer {
            sqlite3_reset(statement)
            sqlite3_clear_bindings(statement)
            if statements.count >= Self.statementCacheLimit { forgetStatements() }
            sqlite3_finalize(statements.updateValue(statement, forKey: shape))
        }
        return try body(statement)
    }

    private func prepare(_ text: String) throws -> OpaquePointer {
        var statement: OpaquePointer?
        guard sqlite3_prepare_v2(handle, text, -1, &statement, nil) == SQLITE_OK, let statement else {
            throw lastError(in: text)
        }
        return statement
    }

    /// Whether there is another row.
    private func step(_ statement: OpaquePointer) throws -> Bool {
        let status = sqlite3_step(statement)
        guard status == SQLITE_ROW || status == SQLITE_DONE else { throw lastError(in: statement) }
        return status == SQLITE_ROW
    }

    private func bind(_ values: ArraySlice<DatabaseValue>, to statement: OpaquePointer) throws {
        for (index, value) in zip(Int32(1)..., values) where bind(value, at: index, in: statement) != SQLITE_OK {
            throw lastError(in: statement)
        }
    }

    private func lastError(in statement: OpaquePointer) -> DatabaseError {
        lastError(in: String(cString: sqlite3_sql(statement)))
    }

    private func forgetStatements() {
        for statement in statements.values { sqlite3_finalize(statement) }
        statements = [:]
    }

    private func bind(_ value: DatabaseValue, at index: Int32, in statement: OpaquePointer) -> Int32 {
        switch value {
        case .null: return sqlite3_bind_null(statement, index)
        case .integer(let number): return sqlite3_bind_int64(statement, index, number)
        case .real(let number): return sqlite3_bind_double(statement, index, number)
        case .text(var text):
            // SQLITE_TRANSIENT, a macro that Swift cannot import: SQLite copies the text.
            let copy = unsafeBitCast(-1, to: sqlite3_destructor_type.self)
            return text.withUTF8 { bytes in
                // A null pointer would bind NULL.
                guard let start = UnsafeRawPointer(bytes.baseAddress)?.assumingMemoryBound(to: CChar.self) else {
                    return sqlite3_bind_text(statement, index, "", 0, copy)
                }
                return sqlite3_bind_text64(statement, index, start, UInt64(bytes.count), copy, UInt8(SQLITE_UTF8))
            }
        }
    }

    private func lastError(in sql: String) -> DatabaseError {
        DatabaseError(
            code: sqlite3_errcode(handle), message: String(cString: sqlite3_errmsg(handle)), sql: sql,
            systemCode: sqlite3_system_errno(handle))
    }
}
