import CSQLite
import SystemSupport

final class SQLiteDriver: Driver {
    enum Use {
        case writer, reader, temporary
        /// A read-only connection that never creates the file, such as for another program's database.
        case readOnlyFile

        fileprivate var pragmas: String {
            switch self {
            // Large pages make bulk writes almost twice as fast. An existing file keeps its page size.
            case .writer:
                """
                PRAGMA page_size = 16384; PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON
                """
            case .reader, .readOnlyFile: "PRAGMA query_only = ON; PRAGMA cache_size = -6000"
            case .temporary:
                """
                PRAGMA page_size = 16384; PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA threads = 2
                """
            }
        }
    }

    private static let statementCacheLimit = 200
    private static let instructionsBetweenChecks: Int32 = 1000
    private static let configuration: Void = sqlite_stop_counting_memory()

    let dialect = SQL.Dialect.sqlite
    private let handle: OpaquePointer
    private var statements: [SQL.Shape: OpaquePointer] = [:]
    /// The write-ahead log. Nil unless this connection is a writer.
    private(set) var log: WriteAheadLog?
    /// Whether any statement has found the file corrupt.
    private(set) var hasSeenCorruption = false

    var watch: ReadWatch? {
        didSet {
            guard let watch else { return sqlite3_progress_handler(handle, 0, nil, nil) }
            sqlite3_progress_handler(
                handle, Self.instructionsBetweenChecks,
                { $0.map { Unmanaged<ReadWatch>.fromOpaque($0).takeUnretainedValue().shouldStop() } == true ? 1 : 0 },
                Unmanaged.passUnretained(watch).toOpaque())
        }
    }

    init(path: String, as use: Use) throws {
        Self.configuration
        var opened: OpaquePointer?
        let flags =
            (use == .readOnlyFile ? SQLITE_OPEN_READONLY : SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE)
            | SQLITE_OPEN_NOMUTEX
        let status = sqlite3_open_v2(path, &opened, flags, nil)
        guard status == SQLITE_OK, let opened else {
            sqlite3_close(opened)
            throw DatabaseError(.other, String(cString: sqlite3_errstr(status)), in: "open \(path)")
        }
        handle = opened
        // Another process, such as a command run beside the server, may hold the write lock for a moment.
        sqlite3_busy_timeout(handle, 10_000)
        try runScript(use.pragmas)
        if use == .writer { log = WriteAheadLog(of: handle, at: path) }
    }

    deinit {
        clearStatementCache()
        sqlite3_close(handle)
    }

    func execute(_ sql: SQL, _ visit: (inout Row) throws -> Void) throws -> Int {
        try withStatement(sql.shape) { try execute($0, with: sql.values[...], visit) }
        return Int(sqlite3_changes(handle))
    }

    func insert(_ rows: InsertBatch, wantsKeys: Bool) throws -> [Int64?] {
        try withStatement(rows.shape) { statement in
            try (0..<rows.count).map { index in
                try execute(statement, with: rows.values(at: index)) { _ in }
                return sqlite3_changes(handle) == 1 ? sqlite3_last_insert_rowid(handle) : nil
            }
        }
    }

    func begin(writing: Bool) throws { _ = try execute(writing ? "BEGIN IMMEDIATE" : "BEGIN") { _ in } }

    func commit() throws {
        _ = try execute("COMMIT") { _ in }
        // A failed checkpoint does not undo the commit, and a later commit tries again.
        if let log, log.isDueForCheckpoint { _ = try? log.checkpoint(holdingTurnOf: self) }
    }

    func rollBack() {
        // SQLite has already rolled back after some errors, a full disk among them.
        if sqlite3_get_autocommit(handle) == 0 { try? runScript("ROLLBACK") }
    }

    func format() throws -> Int { try Connection(self).value("PRAGMA user_version") ?? 0 }

    func apply(_ migration: Migration) throws {
        try runScript(migration.sqlite)
        try runScript("PRAGMA user_version = \(migration.number)")
    }

    func columns(of table: String) throws -> [String] {
        try Connection(self).values("SELECT name FROM pragma_table_info(\(table))")
    }

    func deferForeignKeys() throws { try runScript("PRAGMA defer_foreign_keys = ON") }

    /// Does nothing, because SQLite always continues after the highest key.
    func advanceKeySequence(of table: String) {}

    private func execute(
        _ statement: OpaquePointer, with values: ArraySlice<DatabaseValue>, _ visit: (inout Row) throws -> Void
    ) throws {
        sqlite3_reset(statement)
        try bind(values, to: statement)
        guard try step(statement) else { return }
        let columnCount = Int(sqlite3_column_count(statement))
        try withUnsafeTemporaryAllocation(of: UnsafePointer<UInt8>?.self, capacity: columnCount) { knownNames in
            knownNames.initialize(repeating: nil)
            repeat {
                var row = Row(statement, knownNames: knownNames)
                try visit(&row)
            } while try step(statement)
        }
    }

    func runScript(_ script: String) throws {
        guard sqlite3_exec(handle, script, nil, nil, nil) == SQLITE_OK else { throw lastError(in: script) }
    }

    private func withStatement<Value>(_ shape: SQL.Shape, _ body: (OpaquePointer) throws -> Value) throws -> Value {
        // Take the statement out of the cache while it is in use, so that `body` can run the same SQL again.
        let statement = try statements.removeValue(forKey: shape) ?? prepare(shape.text)
        defer {
            sqlite3_reset(statement)
            sqlite3_clear_bindings(statement)
            if statements.count >= Self.statementCacheLimit { clearStatementCache() }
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

    /// Advances to the next row, and returns whether there is one.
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

    private func clearStatementCache() {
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
        let code = sqlite3_errcode(handle)
        // What an interrupted statement reports says nothing about the file.
        if code == SQLITE_CORRUPT || code == SQLITE_NOTADB, watch?.reason == nil { hasSeenCorruption = true }
        let isFull = code == SQLITE_IOERR && SystemError("write", code: sqlite3_system_errno(handle)).isOutOfSpace
        return DatabaseError(
            code == SQLITE_FULL || isFull ? .outOfSpace : code == SQLITE_BUSY ? .unavailable : .other,
            String(cString: sqlite3_errmsg(handle)), in: sql)
    }
}
