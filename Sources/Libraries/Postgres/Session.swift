import CPostgres
import Database
import Foundation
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

    /// The result of the running statement. Its rows are buffered only if another statement must be sent meanwhile.
    private final class PendingResult {
        let sql: String
        var rows = Queue<[DatabaseValue]>()
        var names: [String] = []
        var changes = 0
        var failure: DatabaseError?

        init(to sql: String) { self.sql = sql }
    }

    private static let statementLimit = 300
    private static let pipelineLength = 500
    /// Connection parameters that the URL can override. They detect a lost server within half a minute.
    private static let defaults: KeyValuePairs = [
        "connect_timeout": "5", "keepalives_idle": "10", "keepalives_interval": "5", "keepalives_count": "3",
        "tcp_user_timeout": "25000", "fallback_application_name": "trigpoint", "target_session_attrs": "read-write",
    ]
    /// JIT compilation takes longer than these queries do. A commit must reach the disk, whatever the server's default.
    private static let settings = """
        SET jit = off; SET extra_float_digits = 1; SET client_encoding = 'UTF8'; SET standard_conforming_strings = on;
        SELECT set_config('synchronous_commit', 'on', FALSE) WHERE current_setting('synchronous_commit') = 'off'
        """

    private let handle: OpaquePointer?
    private var statements: [Signature: Statement] = [:]
    private var pending: PendingResult?
    private var isBroken = false
    private var lastCancel: ContinuousClock.Instant?
    var watch: ReadWatch? { didSet { lastCancel = nil } }

    init(url: String) throws {
        handle = withCStrings(Self.defaults.map(\.key) + ["dbname"]) { names in
            withCStrings(Self.defaults.map(\.value) + [url]) { PQconnectdbParams(names, $0, 1) }
        }
        guard PQstatus(handle) == CONNECTION_OK else { throw connectionError }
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
        // After an error that the caller caught, COMMIT rolls back instead, and still reports success.
        guard try runScript("COMMIT").tag == "COMMIT" else { throw DatabaseError(.other, "the commit was refused") }
    }

    /// Rolls back, and returns whether the session can be used again.
    func rollBack() -> Bool { !isBroken && (try? runScript("ROLLBACK")) != nil }

    @discardableResult
    func runScript(_ script: String) throws -> QueryResult {
        finishReceiving()
        return try checked(PQexec(handle, script), script)
    }

    func execute(_ sql: SQL, _ visit: (inout Row) throws -> Void) throws -> Int {
        finishReceiving()
        let statement = try prepared(sql.shape, sql.values[...])
        try send(statement, sql.values[...])
        PQsetSingleRowMode(handle)
        let result = PendingResult(to: statement.text)
        pending = result
        defer { while pending === result { _ = receive() } }
        while let values = result.rows.popFirst() ?? (pending === result ? receive() : nil) {
            var row = Row(values, named: result.names, of: statement.text)
            try visit(&row)
        }
        if let failure = result.failure { throw failure }
        return result.changes
    }

    /// Inserts the rows through a pipeline, which sends many before it waits for the first result.
    func insert(_ rows: InsertBatch, wantsKeys: Bool) throws -> [Int64?] {
        finishReceiving()
        var keys: [Int64?] = []
        for start in stride(from: 0, to: rows.count, by: Self.pipelineLength) {
            let calls = try (start..<min(start + Self.pipelineLength, rows.count)).map(rows.values).map { values in
                (statement: try prepared(rows.shape, values, suffix: wantsKeys ? " RETURNING key" : ""), values: values)
            }
            // If an error leaves the pipeline half read, the session is discarded.
            isBroken = true
            guard PQenterPipelineMode(handle) == 1 else { throw connectionError }
            for call in calls { try send(call.statement, call.values) }
            guard PQpipelineSync(handle) == 1 else { throw connectionError }
            for call in calls {
                // The first result can come in two parts, because libpq keeps the previous statement's single-row mode.
                var key: DatabaseValue?
                while let result = PQgetResult(handle) {
                    key = try checked(result, call.statement.text).firstRow?.first ?? key
                }
                if wantsKeys { keys.append(key.flatMap(Int64.init(databaseValue:))) }
            }
            _ = try checked(PQgetResult(handle), "")
            guard PQexitPipelineMode(handle) == 1 else { throw connectionError }
            isBroken = false
        }
        return keys
    }

    private func prepared(_ shape: SQL.Shape, _ values: ArraySlice<DatabaseValue>, suffix: String = "") throws
        -> Statement
    {
        let signature = Signature(shape: shape, types: values.map(\.typeID), suffix: suffix)
        if let known = statements[signature] { return known }
        let statement = Statement(name: "s\(statements.count)", text: Self.numberingPlaceholders(signature))
        let types = signature.types.compactMap(\.self)
        guard PQsendPrepare(handle, statement.name, statement.text, Int32(types.count), types) == 1 else {
            throw connectionError
        }
        defer { while let rest = PQgetResult(handle) { PQclear(rest) } }
        _ = try checked(nextResult(), statement.text)
        statements[signature] = statement
        return statement
    }

    /// Turns each `?` outside quotes into `$1`, `$2` and so on, or into `NULL`.
    private static func numberingPlaceholders(_ signature: Signature) -> String {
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
        guard sent == 1 else { throw connectionError }
    }

    /// Returns the next row of the running statement, or nil after the last.
    private func receive() -> [DatabaseValue]? {
        while let result = pending, let reply = QueryResult(nextResult()) {
            if let row = reply.firstRow {
                if result.names.isEmpty { result.names = reply.columnNames }
                return row
            }
            result.failure = result.failure ?? failure(of: reply, result.sql)
            result.changes = reply.changes
        }
        pending = nil
        return nil
    }

    /// Waits for the next result. If the watch says so meanwhile, it cancels the statement, which then fails.
    private func nextResult() -> OpaquePointer? {
        while let watch, PQisBusy(handle) == 1 {
            if watch.shouldStop() { cancel() }
            var socket = pollfd(fd: PQsocket(handle), events: Int16(POLLIN), revents: 0)
            poll(&socket, 1, ReadWatch.intervalInMilliseconds)
            guard PQconsumeInput(handle) == 1 else { break }
        }
        return PQgetResult(handle)
    }

    /// Asks the server to cancel the running statement. It ignores a request that comes before the statement has
    /// started, so this is repeated at intervals.
    private func cancel() {
        guard lastCancel.map({ .now - $0 > .milliseconds(250) }) ?? true, let request = PQgetCancel(handle) else {
            return
        }
        defer { PQfreeCancel(request) }
        var message = [CChar](repeating: 0, count: 256)
        PQcancel(request, &message, Int32(message.count))
        lastCancel = .now
    }

    private func finishReceiving() {
        while let result = pending, let row = receive() { result.rows.append(row) }
    }

    private func checked(_ result: OpaquePointer?, _ sql: String) throws -> QueryResult {
        guard let reply = QueryResult(result) else { throw connectionError }
        if let failure = failure(of: reply, sql) { throw failure }
        return reply
    }

    private func failure(of reply: QueryResult, _ sql: String) -> DatabaseError? {
        // Discard the session, so that a new connection finds the new primary.
        if reply.isReadOnlyRefusal { isBroken = true }
        return reply.failure(in: sql)
    }

    private var connectionError: DatabaseError {
        DatabaseError(.unavailable, String(String(cString: PQerrorMessage(handle)).prefix { !$0.isNewline }))
    }
}
