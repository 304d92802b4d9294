/// The location of a database, and a way to connect to it.
public struct DatabaseAddress: Sendable {
    /// The path of the SQLite file, or nil for PostgreSQL.
    public let path: String?
    let connect: @Sendable (_ writing: Bool) throws -> any Driver

    package init(path: String? = nil, connect: @escaping @Sendable (_ writing: Bool) throws -> any Driver) {
        (self.path, self.connect) = (path, connect)
    }

    public static func sqlite(path: String) -> Self {
        Self(path: path) { try SQLiteDriver(path: path, as: $0 ? .writer : .reader) }
    }
}
