/// Where a database is.
public struct DatabaseAddress: Sendable {
    /// Nil unless it is SQLite.
    public let path: String?
    let connect: @Sendable (_ writing: Bool) throws -> any Driver

    package init(path: String? = nil, connect: @escaping @Sendable (_ writing: Bool) throws -> any Driver) {
        (self.path, self.connect) = (path, connect)
    }

    public static func sqlite(path: String) -> Self {
        Self(path: path) { try SQLiteDriver(path: path, as: $0 ? .writer : .reader) }
    }
}
