import Cryptography
import SystemSupport

/// A file that is being received. Unless `keep` is called, it is deleted when this object is released.
///
/// It is `@unchecked Sendable` because only one task writes to it, awaiting each step before the next.
package final class IncomingFile: @unchecked Sendable {
    package let path: String
    package private(set) var byteCount = 0
    /// The first kilobyte, which tells the format.
    package private(set) var leadingBytes: [UInt8] = []
    private let file: File
    private let hasher = SHA256Hasher()
    /// The hash of the contents. Read it only after everything has been appended.
    package private(set) lazy var hash = hasher.finish()

    package init(in folder: DataFolder) async throws {
        path = folder.newIncomingPath()
        file = try await onDiskThread { [path] in try File(creating: path) }
    }

    deinit { FileSystem.discard(path) }

    package func append(_ bytes: [UInt8]) async throws {
        try await onDiskThread { try self.write(bytes) }
    }

    package func append(contentsOf source: File) async throws {
        try await onDiskThread { try source.forEachChunk(self.write) }
    }

    package func keep(as name: StoredFile, in storage: any Storage) async throws {
        try await storage.put(path, as: name)
        withExtendedLifetime(self) {}
    }

    private func write(_ bytes: [UInt8]) throws {
        try file.append(bytes)
        hasher.update(bytes)
        // A PDF's header may be anywhere in the first 1,024 bytes.
        leadingBytes += bytes.prefix(1024 - leadingBytes.count)
        byteCount += bytes.count
    }
}
