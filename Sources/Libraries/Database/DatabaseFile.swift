import SystemSupport

/// A SQLite file that another program has made. It is only read.
public final class DatabaseFile: Sendable {
    private let readers: BlockingPool<Connection>

    /// Blocks.
    ///
    /// - Parameter inspect: Gets a first look, and can refuse the file.
    public init(path: String, inspect: (Connection) throws -> Void) throws {
        try inspect(Connection(path: path, as: .guest))
        readers = BlockingPool(
            label: "database.file", resources: try (0..<2).map { _ in try Connection(path: path, as: .guest) })
    }

    public func read<Value: Sendable>(_ body: @escaping @Sendable (Connection) throws -> Value) async throws -> Value {
        try await readers.run(body)
    }
}
