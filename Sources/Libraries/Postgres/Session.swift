import CPostgres
import Database
import SystemSupport

/// One libpq connection, with its prepared statements.
final class Session {
    private struct Signature: Hashable {
        let shape: SQL.Shape
        let types: [Oid?]
        let suffix: String
    }

    private struct Statement {
        let name, text: String
    }

    /// The rows of the statement that is being answered. They are held only once another must be sent.
    private final class Answer {
        let sql: String
        var rows = Queue<[DatabaseValue]>()
        var names: [String] = []
        var changes = 0
        var failure: DatabaseError?

        init(to sql: String) { self.sql = sql }
    }

    private static let statementLimit = 300
    private static let pipelineLength = 500
    /// The URL can give others. These make a server that has vanished an error within half a minute.
    private static let defaults: KeyValuePairs = [
        "connect_timeout": "5", "keepalives_idle": "10", "keepalives_interval": "5", "keepalives_count": "3",
        "tcp_user_timeout": "25000", "fallback_application_name": "trigpoint", "target_session_attrs": "read-write",
    ]
    /// Compiling takes longer than these queries. A commit must be on disk, whatever the server's default.
    private static let settings = """
        SET jit = off; SET extra_float_digits = 1; SET client_encoding = 'UTF8'; SET standard_conforming_strings = on;
        SELECT set_config('synchronous_commit', 'on', FALSE) WHERE current_setting('synchronous_commit') = 'off'
        """

    private let handle: OpaquePointer?
    private var statements: [Signature: Statement] = [:]
    private var arriving: Answer?
    private var isSpoilt = false

    init(url: String) throws {
        handle = withCStrings(Self.defaults.map(\.key) + ["dbname"]) { names in
            withCStrings(Self.defaults.map(\.value) + [url]) { PQconnectdbParams(names, $0, 1) }
        }
        guard PQstatus(handle) == CONNECTION_OK else { throw lost }
        guard PQparameterStatus(handle, "server_encoding").map({ String(cString: $0) }) == "UTF8" else {
            throw DatabaseError(.other, "the database's encoding must be UTF8")
        }
        PQsetNoticeProcessor(handle, { _, _ in }, nil)
        try runScript(Self.settings)
    }

    deinit { PQfinish(handle) }

    func begin(_ opening: String) throws {
        if statements.count >= Self.statementLimit {
            try runScript("DEALLOCATE ALL")
            statements = [:]
        }
        try runScript(opening)
    }

    func commit() throws {
        // After an error that was caught, PostgreSQL rolls back instead, and calls that a success.
        guard try runScript("COMMIT").tag == "COMMIT" else { throw DatabaseError(.other, "the commit was refused") }
    }

    /// Returns whether the session can be used again.
    func rollBack() -> Bool { !isSpoilt && (try? runScript("ROLLBACK")) != nil }

    @discardableResult
    func runScript(_ script: String) throws -> Reply {
        finishReceiving()
        return try checked(PQexec(handle, script), script)
    }

    func execute(_ sql: SQL, _ visit: (inout Row) throws -> Void) throws -> Int {
        finishReceiving()
        let statement = try prepared(sql.shape, sql.values[...])
        try send(statement, sql.values[...])
        PQsetSingleRowMode(handle)
        let answer = Answer(to: statement.text)
        arriving = answer
        defer { while arriving === answer { _ = receive() } }
        while let values = answer.rows.popFirst() ?? (arriving === answer ? receive() : nil) {
            var row = Row(values, named: answer.names, of: statement.text)
            try visit(&row)
        }
        if let failure = answer.failure { throw failure }
        return answer.changes
    }

    /// Sends many rows before it waits for the first answer.
    func insert(_ rows: Insertions, wantsKeys: Bool) throws -> [Int64?] {
        finishReceiving()
        var keys: [Int64?] = []
        for start in stride(from: 0, to: rows.count, by: Self.pipelineLength) {
            let calls = try (start..<min(start + Self.pipelineLength, rows.count)).map(rows.values).map { values in
                (statement: try prepared(rows.shape, values, suffix: wantsKeys ? " RETURNING key" : ""), values: values)
            }
            // A pipeline that is left half read is not worth saving.
            isSpoilt = true
            guard PQenterPipelineMode(handle) == 1 else { throw lost }
            for call in calls { try send(call.statement, call.values) }
            guard PQpipelineSync(handle) == 1 else { throw lost }
            for call in calls {
                // The first can come in two parts, because libpq keeps the single-row mode of the statement before.
                var key: DatabaseValue?
                while let result = PQgetResult(handle) {
                    key = try checked(result, call.statement.text).firstRow?.first ?? key
                }
                if wantsKeys { keys.append(key.flatMap(Int64.init(databaseValue:))) }
            }
            _ = try checked(PQgetResult(handle), "")
            guard PQexitPipelineMode(handle) == 1 else { throw lost }
            isSpoilt = false
        }
        return keys
    }

    private func prepared(_ shape: SQL.Shape, _ values: ArraySlice<DatabaseValue>, suffix: String = "") throws
        -> Statement
    {
        let signature = Signature(shape: shape, types: values.map(\.typeID), suffix: suffix)
        if let known = statements[signature] { return known }
        let statement = Statement(name: "s\(statements.count)", text: Self.numbering(signature))
        let types = signature.types.compactMap(\.self)
        _ = try checked(PQprepare(handle, statement.name, statement.text, Int32(types.count), types), statement.text)
        statements[signature] = statement
        return statement
    }

    /// Turns each `?` outside quotes into `$1`, `$2` and so on, or into `NULL`.
    private static func numbering(_ signature: Signature) -> String {
        var (text, types, count, isQuoted) = ("", signature.types[...], 0, false)
        for scalar in signature.shape.text.unicodeScalars {
            if scalar == "'" { isQuoted.toggle() }
            guard scalar == "?", !isQuoted, let type = types.popFirst() else {
                text.unicodeScalars.append(scalar)
                continue
            }
            if type != nil { count += 1 }
            text += type == nil ? "NULL" : "$\(count)"
        }
        return text + signature.suffix
    }

    private func send(_ statement: Statement, _ values: ArraySlice<DatabaseValue>) throws {
        let texts = values.compactMap(\.wireText)
        let sent = withCStrings(texts) {
            PQsendQueryPrepared(handle, statement.name, Int32(texts.count), $0, nil, nil, 0)
        }
        guard sent == 1 else { throw lost }
    }

    /// The next row of the answer that is arriving. Nil at its end.
    private func receive() -> [DatabaseValue]? {
        while let answer = arriving, let reply = Reply(PQgetResult(handle)) {
            if let row = reply.firstRow {
                if answer.names.isEmpty { answer.names = reply.columnNames }
                return row
            }
            answer.failure = answer.failure ?? failure(of: reply, answer.sql)
            answer.changes = reply.changes
        }
        arriving = nil
        return nil
    }

    private func finishReceiving() {
        while let answer = arriving, let row = receive() { answer.rows.append(row) }
    }

    private func checked(_ result: OpaquePointer?, _ sql: String) throws -> Reply {
        guard let reply = Reply(result) else { throw lost }
        if let failure = failure(of: reply, sql) { throw failure }
        return reply
    }

    private func failure(of reply: Reply, _ sql: String) -> DatabaseError? {
        // A new connection finds the new primary.
        if reply.isReadOnlyRefusal { isSpoilt = true }
        return reply.failure(in: sql)
    }

    private var lost: DatabaseError {
        DatabaseError(.unavailable, String(String(cString: PQerrorMessage(handle)).prefix { !$0.isNewline }))
    }
}
