import Foundation
import SystemSupport

/// A file of zeros that keeps room for SQLite. When the disk is full it is given up piece by piece, so that people
/// can still sign in and erase. Every method blocks.
package struct DiskReserve: Sendable {
    /// Set for the requests of strangers and guests, who could otherwise use it all up.
    @TaskLocal package static var isWithheld = false

    private static let smallestPiece = 256 * 1024

    private let folder: String
    private let size: Int
    private var path: String { "\(folder)/reserve" }

    /// - Parameter size: It takes less on a disk of under 16 times this.
    init(in folder: DataFolder, size: Int) throws {
        (self.folder, self.size) = (folder.path, min(size, try FileSystem.totalBytes(at: folder.path) / 16))
    }

    /// Makes the reserve whole if there is room to spare. Returns whether it is whole.
    @discardableResult
    func refill() throws -> Bool {
        let missing = size - (FileSystem.size(of: path) ?? 0)
        guard missing > 0 else { return true }
        guard try FileSystem.availableBytes(at: folder) >= missing + size / 4 else { return false }
        let descriptor = try systemCall("open \(path)") { open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0o600) }
        defer { close(descriptor) }
        return posix_fallocate(descriptor, 0, off_t(size)) == 0
    }

    /// Returns false when nothing is left.
    @discardableResult
    func releasePiece() -> Bool {
        guard let left = FileSystem.size(of: path), left > 0 else { return false }
        return truncate(path, off_t(max(left - max(left / 4, Self.smallestPiece), 0))) == 0
    }

    /// Opening a database takes a little room too.
    func releasePieceIfDiskIsFull() throws {
        if try FileSystem.availableBytes(at: folder) < Self.smallestPiece { releasePiece() }
    }
}

extension Store {
    /// Call it before a file is stored, so that files never take the room that the reserve has given up.
    package func requireRoomForFiles() async throws {
        guard let reserve, try await !onDiskThread({ try reserve.refill() }) else { return }
        throw SystemError("keep a reserve of space in \(folder.path)", code: ENOSPC)
    }

    /// Makes room for a write that has failed for want of it. Returns false when there is no more to be had.
    func makeRoom(afterFailures count: Int) async throws -> Bool {
        guard let reserve else { return false }
        if count > 1 {
            guard !DiskReserve.isWithheld, try await onDiskThread({ reserve.releasePiece() }) else { return false }
        }
        // The log then starts again, in the space that it has already.
        await settle()
        return true
    }
}
