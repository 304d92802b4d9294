import SystemSupport

/// A read-only SQLite file that another program created.
public final class DatabaseFile: Sendable {
    private let readers: BlockingPool<Connection>

    /// Opens the file. This blocks the thread.
    ///
    /// - Parameter inspect: Validates the file before use, and throws to reject it.
    public init(path: String, inspect: (Connection) throws -> Void) throws {
        try inspect(Connection(path: path, as: .readOnlyFile))
        readers = BlockingPool(
            label: "database.file", resources: try (0..<2).map { _ in try Connection(path: path, as: .readOnlyFile) })
    }

    public func read<Value: Sendable>(_ body: @escaping @Sendable (Connection) throws -> Value) async throws -> Value {
        try await readers.run(body)
    }
}
