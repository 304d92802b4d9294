import SystemSupport

/// Where a store's files are. Reading one that is missing throws a `SystemError` that `isMissingFile`.
protocol Storage: Sendable, CustomStringConvertible {
    /// Takes a file from the data folder's `incoming/`. Once this returns, it is whole even after a power cut.
    func put(_ path: String, as file: StoredFile) async throws
    func fetch(_ file: StoredFile) async throws -> LocalFile
    func open(_ file: StoredFile) async throws -> File
    /// Nil when it is missing.
    func size(of file: StoredFile) async throws -> Int?
    func remove(_ file: StoredFile) async throws
    func list(_ prefix: String) async throws -> [StoredFile]
}

extension Storage {
    /// For what must be given a path.
    func withPath<Value>(
        of file: StoredFile, isolation: isolated (any Actor)? = #isolation, _ body: (String) async throws -> Value
    ) async throws -> Value {
        let local = try await fetch(file)
        defer { withExtendedLifetime(local) {} }
        return try await body(local.path)
    }

    func removeAll(_ prefix: String) async throws {
        for file in try await list(prefix) { try await remove(file) }
    }
}

/// A file on this machine's disk, for as long as this object lasts.
final class LocalFile: Sendable {
    let path: String
    private let isTemporary: Bool

    init(permanent path: String) { (self.path, isTemporary) = (path, false) }

    /// A name for a file that is still to be made. That of a copy tells an error's reader what it was of.
    init(in folder: DataFolder, for file: StoredFile? = nil) {
        let name = file?.path.split(separator: "/").last
        (path, isTemporary) = (folder.newIncomingPath() + (name.map { "-\($0)" } ?? ""), true)
    }

    deinit { if isTemporary { FileSystem.discard(path) } }
}
