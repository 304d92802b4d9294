import Cryptography
import SystemSupport
import TrigpointCommon

/// Holds a store's files. Reading a missing file throws a `SystemError` whose `isMissingFile` is true.
package protocol Storage: Sendable, CustomStringConvertible {
    /// Moves a file from the data folder's `incoming/` into storage. Once this returns, the file survives a power cut.
    func put(_ path: String, as file: StoredFile) async throws
    /// Skips the hash check. Use `fetch` or `open`, unless the caller compares the hash itself.
    func fetchUnverified(_ file: StoredFile) async throws -> LocalFile
    func openUnverified(_ file: StoredFile) async throws -> File
    /// Skips the hash check too: a player asks for many parts, and the hash needs the whole file.
    func part(_ bytes: Range<Int>, of file: StoredFile) async throws -> FilePart
    /// Returns the size in bytes, or nil if the file is missing.
    func size(of file: StoredFile) async throws -> Int?
    func remove(_ file: StoredFile) async throws
    func list(_ prefix: String) async throws -> [StoredFile]
    /// Throws unless files can be listed and read, and a missing one is known as such.
    func requireReadAccess() async throws
}

/// A file's contents do not match the hash in its name.
package struct DamagedFile: Error, CustomStringConvertible {
    let file: StoredFile

    package var description: String { "\(file) is damaged. Put it back from a backup" }
}

extension StoredFile {
    /// Throws unless the contents match the hash in the name. This blocks the thread.
    fileprivate func verify(_ contents: File) throws {
        guard try SHA256Digest(of: contents) == digest else { throw DamagedFile(file: self) }
    }
}

extension Storage {
    /// A folder needs no check, because it was created or opened with the store.
    package func requireReadAccess() async throws {}

    package func part(_ bytes: Range<Int>, of file: StoredFile) async throws -> FilePart {
        .of(try await openUnverified(file))
    }

    /// Opens a file. One that is named by its hash is verified first, so that no part of a damaged file is served.
    package func open(_ file: StoredFile) async throws -> File {
        let opened = try await openUnverified(file)
        if file.digest != nil { try await onDiskThread { try file.verify(opened) } }
        return opened
    }

    /// Makes the file available on the local disk, and verifies it as `open` does.
    package func fetch(_ file: StoredFile) async throws -> LocalFile {
        let local = try await fetchUnverified(file)
        if file.digest != nil { try await onDiskThread { try file.verify(File(reading: local.path)) } }
        return local
    }

    /// Calls `body` with a local path to the file, which is valid until `body` returns.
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

/// A file on the local disk. A temporary one is deleted when this object is released.
package final class LocalFile: Sendable {
    package let path: String
    private let isTemporary: Bool

    init(permanent path: String) { (self.path, isTemporary) = (path, false) }

    /// Picks a temporary path without creating the file. The path ends with the name of `file`, for error messages.
    package init(in folder: DataFolder, for file: StoredFile? = nil) {
        let name = file?.path.split(separator: "/").last
        (path, isTemporary) = (folder.newIncomingPath() + (name.map { "-\($0)" } ?? ""), true)
    }

    deinit { if isTemporary { FileSystem.discard(path) } }
}
