import SystemSupport

/// Room on disk for sorting more rows than fit in memory. Nothing is synced, and the file goes with this object.
public final class TemporaryDatabase: Sendable {
    private let connections: BlockingPool<Connection>

    /// Blocks.
    public init(path: String) throws {
        defer { FileSystem.discard(path) }
        connections = BlockingPool(
            label: "database.temporary", resources: try (0..<2).map { _ in try Connection(path: path, as: .temporary) })
    }

    /// Not beside any other use.
    public func write(_ body: @escaping @Sendable (Connection) throws -> Void) async throws {
        try await connections.run { try $0.transaction(writing: true, body) }
    }

    /// Two can run at once.
    public func read<Value: Sendable>(_ body: @escaping @Sendable (Connection) throws -> Value) async throws -> Value {
        try await connections.run { try $0.transaction(writing: false, body) }
    }
}
