import SystemSupport

/// A scratch database for sorting more rows than fit in memory. Nothing is synced, and its disk space is freed with
/// this object.
public final class TemporaryDatabase: Sendable {
    private let connections: BlockingPool<Connection>

    /// Creates the database. This blocks the thread.
    public init(path: String) throws {
        defer { FileSystem.discard(path) }
        connections = BlockingPool(
            label: "database.temporary", resources: try (0..<2).map { _ in try Connection(path: path, as: .temporary) })
    }

    /// Runs a write transaction. No other read or write may run at the same time.
    public func write(_ body: @escaping @Sendable (Connection) throws -> Void) async throws {
        try await connections.run { try $0.transaction(writing: true, body) }
    }

    /// Runs a read transaction. Two can run at once.
    public func read<Value: Sendable>(_ body: @escaping @Sendable (Connection) throws -> Value) async throws -> Value {
        try await connections.run { try $0.transaction(writing: false, body) }
    }
}
