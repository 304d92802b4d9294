import Foundation
import SystemSupport

/// A file of zeros that reserves disk space for SQLite. When the disk is full, it is shrunk piece by piece, so that
/// people can still sign in and erase data. Every method blocks the thread.
package struct DiskReserve: Sendable {
    /// Whether the current task is denied the reserve. It is set for unauthenticated callers and guests, who could
    /// otherwise use it all up.
    @TaskLocal package static var isWithheld = false

    private static let smallestPiece = 256 * 1024

    private let folder: String
    private let size: Int
    private var path: String { "\(folder)/reserve" }

    /// - Parameter size: The size of the reserve in bytes. It is capped at a sixteenth of the disk.
    init(in folder: DataFolder, size: Int) throws {
        (self.folder, self.size) = (folder.path, min(size, try FileSystem.totalBytes(at: folder.path) / 16))
    }

    /// Restores the reserve to its full size if there is space to spare. Returns whether it has its full size.
    @discardableResult
    func refill() throws -> Bool {
        let missing = size - (FileSystem.size(of: path) ?? 0)
        guard missing > 0 else { return true }
        guard try FileSystem.availableBytes(at: folder) >= missing + size / 4 else { return false }
        let descriptor = try systemCall("open \(path)") { open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0o600) }
        defer { close(descriptor) }
        return posix_fallocate(descriptor, 0, off_t(size)) == 0
    }

    /// Frees a part of the reserve. Returns false if nothing is left.
    @discardableResult
    func releasePiece() -> Bool {
        guard let left = FileSystem.size(of: path), left > 0 else { return false }
        return truncate(path, off_t(max(left - max(left / 4, Self.smallestPiece), 0))) == 0
    }

    /// Frees a part of the reserve if the disk is full, because even opening a database needs some space.
    func releasePieceIfDiskIsFull() throws {
        if try FileSystem.availableBytes(at: folder) < Self.smallestPiece { releasePiece() }
    }
}

extension Store {
    /// Throws unless the reserve is full. Call it before storing a file, so that files never use the reserve's space.
    package func requireRoomForFiles() async throws {
        guard let reserve, try await !onDiskThread({ try reserve.refill() }) else { return }
        throw SystemError("keep a reserve of space in \(folder.path)", code: ENOSPC)
    }

    /// Frees space after a write has failed on a full disk. Returns false if no more can be freed.
    func makeRoom(afterFailures count: Int) async throws -> Bool {
        guard let reserve else { return false }
        if count > 1 {
            guard !DiskReserve.isWithheld, try await onDiskThread({ reserve.releasePiece() }) else { return false }
        }
        // After a checkpoint, the write-ahead log reuses the space that it already has.
        await checkpoint()
        return true
    }
}
