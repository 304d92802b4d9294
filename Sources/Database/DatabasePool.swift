import SystemSupport

/// A SQLite database with one writer and several readers, each on a thread of its own.
public final class DatabasePool: Sendable {
    private let writer: BlockingPool<Connection>
    private let readers: BlockingPool<Connection>

    /// Opens or creates the database and brings it up to date. Blocks until that is done.
    ///
    /// - Parameter catchUp: Does a part of the work that migrations have left to Swift, and returns whether it found any.
    ///   Each part is a transaction, so the next start goes on where an interrupted one stopped.
    /// - Throws: `NewerSchemaError`, having changed nothing, if it has been through migrations that are not listed.
    public init(
        path: String, migrations: [Migration], readers: Int = 4,
        catchUp: @Sendable (Connection) throws -> Bool = { _ in false }
    ) throws {
        let connection = try Connection(path: path, readOnly: false)
        try connection.migrate(through: migrations)
        while try connection.transaction(writing: true, catchUp) {}
        writer = BlockingPool(label: "database.writer", resources: [connection])
        self.readers = BlockingPool(
            label: "database.reader",
            resources: try (0..<readers).map { _ in try Connection(path: path, readOnly: true) }
        )
    }

    /// Runs `body` on one consistent snapshot, without waiting for writes.
    public func read<Value: Sendable>(_ body: @escaping @Sendable (Connection) throws -> Value) async throws -> Value {
        try await readers.run { try $0.transaction(writing: false, body) }
    }

    /// Runs `body` in a transaction that is on disk when this returns, and is undone if `body` throws.
    @discardableResult
    public func write<Value: Sendable>(_ body: @escaping @Sendable (Connection) throws -> Value) async throws -> Value {
        try await writer.run { try $0.transaction(writing: true, body) }
    }
}
