import Cryptography
import SystemSupport

/// Where a store's files are. Reading one that is missing throws a `SystemError` that `isMissingFile`.
package protocol Storage: Sendable, CustomStringConvertible {
    /// Takes a file from the data folder's `incoming/`. Once this returns, it is whole even after a power cut.
    func put(_ path: String, as file: StoredFile) async throws
    /// Only for what compares the hash itself. All else uses `fetch` and `open`.
    func fetchUnverified(_ file: StoredFile) async throws -> LocalFile
    func openUnverified(_ file: StoredFile) async throws -> File
    /// Nil when it is missing.
    func size(of file: StoredFile) async throws -> Int?
    func remove(_ file: StoredFile) async throws
    func list(_ prefix: String) async throws -> [StoredFile]
}

/// A file whose bytes do not have the hash that it is named by.
package struct DamagedFile: Error, CustomStringConvertible {
    let file: StoredFile

    package var description: String { "\(file) is damaged. Put it back from a backup" }
}

extension StoredFile {
    /// Blocks.
    fileprivate func verify(_ contents: File) throws {
        guard try SHA256Digest(of: contents) == digest else { throw DamagedFile(file: self) }
    }
}

extension Storage {
    /// A file that is named by its hash is read through first, so that no byte of a damaged one is passed on.
    package func open(_ file: StoredFile) async throws -> File {
        let opened = try await openUnverified(file)
        if file.digest != nil { try await onDiskThread { try file.verify(opened) } }
        return opened
    }

    /// Verifies the file as `open` does.
    package func fetch(_ file: StoredFile) async throws -> LocalFile {
        let local = try await fetchUnverified(file)
        if file.digest != nil { try await onDiskThread { try file.verify(File(reading: local.path)) } }
        return local
    }

    /// For what must be given a path.
    package func withPath<Value>(
        of file: StoredFile, isolation: isolated (any Actor)? = #isolation, _ body: (String) async throws -> Value
    ) async throws -> Value {
        let local = try await fetch(file)
        defer { withExtendedLifetime(local) {} }
        return try await body(local.path)
    }

    package func removeAll(_ prefix: String) async throws {
        for file in try await list(prefix) { try await remove(file) }
    }
}

/// A file on this machine's disk, for as long as this object lasts.
package final class LocalFile: Sendable {
    package let path: String
    private let isTemporary: Bool

    init(permanent path: String) { (self.path, isTemporary) = (path, false) }

    /// A name for a file that is still to be made. That of a copy tells an error's reader what it was of.
    package init(in folder: DataFolder, for file: StoredFile? = nil) {
        let name = file?.path.split(separator: "/").last
        (path, isTemporary) = (folder.newIncomingPath() + (name.map { "-\($0)" } ?? ""), true)
    }

    deinit { if isTemporary { FileSystem.discard(path) } }
}
