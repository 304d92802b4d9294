import Database

/// Connects when a transaction begins, and again whenever the connection has been lost.
final class PostgresDriver: Driver {
    /// The SQL that begins a write transaction and takes the write lock. The lock's second key separates stores in
    /// different schemas of one database. The idle timeout frees the lock of a server that hangs or is cut off.
    private static let beginWriting = """
        BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL idle_in_transaction_session_timeout = '60s';
        SET LOCAL lock_timeout = '10s'; SELECT pg_advisory_xact_lock(1953655143, hashtext(current_schema()))
        """

    let dialect = SQL.Dialect.postgres
    private let url: String
    private var session: Session?

    var watch: ReadWatch? {
        get { session?.watch }
        set { session?.watch = newValue }
    }

    init(url: String) { self.url = url }

    func begin(writing: Bool) throws {
        let opening = writing ? Self.beginWriting : "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"
        do {
            if try session?.begin(opening) != nil { return }
        } catch {
            // An idle connection may have been closed, which shows only when it is used. If so, reconnect.
            rollBack()
            if session != nil { throw error }
        }
        session = try Session(url: url)
        do {
            try session?.begin(opening)
        } catch {
            rollBack()
            throw error
        }
    }

    func commit() throws { try connected().commit() }

    func rollBack() {
        if session?.rollBack() == false { session = nil }
    }

    func execute(_ sql: SQL, _ visit: (inout Row) throws -> Void) throws -> Int { try connected().execute(sql, visit) }

    func insert(_ rows: InsertBatch, wantsKeys: Bool) throws -> [Int64?] {
        try connected().insert(rows, wantsKeys: wantsKeys)
    }

    func format() throws -> Int {
        let table: SQL = "SELECT 1 FROM pg_tables WHERE schemaname = current_schema() AND tablename = 'schema_format'"
        guard try !values(table, as: Int.self).isEmpty else { return 0 }
        return try values("SELECT number FROM schema_format", as: Int.self).first ?? 0
    }

    func apply(_ migration: Migration) throws {
        guard let script = migration.postgres else {
            throw DatabaseError(.other, "migration \(migration.number) has no text for PostgreSQL")
        }
        let statements = [
            script,
            "CREATE TABLE IF NOT EXISTS schema_format (number BIGINT NOT NULL)", "DELETE FROM schema_format",
            "INSERT INTO schema_format VALUES (\(migration.number))",
        ]
        try connected().runScript(statements.joined(separator: ";\n"))
    }

    func columns(of table: String) throws -> [String] {
        try values(
            """
            SELECT attname FROM pg_attribute WHERE attrelid = to_regclass(\(table)) AND attnum > 0 AND NOT attisdropped
            ORDER BY attnum
            """)
    }

    func deferForeignKeys() throws { try connected().runScript("SET CONSTRAINTS ALL DEFERRED") }

    func advanceKeySequence(of table: String) throws {
        try connected().runScript(
            """
            SELECT setval(keys, GREATEST(nextval(keys), (SELECT MAX(key) FROM \(table))))
            FROM pg_get_serial_sequence('\(table)', 'key') AS keys
            """)
    }

    private func connected() throws -> Session {
        guard let session else { throw DatabaseError(.unavailable, "not connected") }
        return session
    }

    private func values<Value: DatabaseValueConvertible>(_ sql: SQL, as type: Value.Type = Value.self) throws -> [Value]
    {
        var values: [Value] = []
        _ = try execute(sql) { values.append(try $0.next()) }
        return values
    }
}
