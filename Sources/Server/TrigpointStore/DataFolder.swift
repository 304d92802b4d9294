import Foundation
import SystemSupport

/// A server's local folder. It also holds the database and the files, unless they are in PostgreSQL or a bucket.
package struct DataFolder: Sendable {
    package static let databaseName = "trigpoint.sqlite"
    /// The database's name in a backup. It is never opened in place, so no stale write-ahead log can appear beside it.
    package static let backupDatabaseName = "backup.sqlite"

    package let path: String

    /// Creates the folder if it is missing. This blocks the thread.
    package init(path: String, holdsBackup: Bool = false) throws {
        self.path = URL(fileURLWithPath: path).path
        guard holdsBackup || !FileSystem.exists("\(path)/\(Self.backupDatabaseName)") else {
            throw StoreError("\(path) is a backup. Make a store from it with “trigpoint restore”.")
        }
        try FileSystem.createFolder(incoming)
    }

    package static func requireStore(in path: String) throws {
        guard ![databaseName, backupDatabaseName].contains(where: { FileSystem.exists("\(path)/\($0)") }) else {
            return
        }
        throw StoreError("there is no store in \(path)")
    }

    package var database: String { "\(path)/\(Self.databaseName)" }
    /// The folder for files that are still being written. Nothing in it has been acknowledged to a client.
    private var incoming: String { "\(path)/incoming" }
    /// A file that exists once the data has moved to PostgreSQL, which makes the SQLite database here stale.
    private var movedMarker: String { "\(path)/moved" }
    /// The folder for archives whose rows are being copied. Each lies under the id of its running change.
    package var arrivingArchives: String { "\(path)/archives" }
    /// The folder for copies of map services' tiles. It can be deleted at any time.
    package var tileCache: String { "\(path)/tile-cache" }
    private var upgradeCopies: String { "\(path)/before-upgrade" }

    package func newIncomingPath() -> String { "\(incoming)/\(UUID().uuidString)" }

    /// Creates a temporary file that disappears when it is closed. This blocks the thread.
    package func unnamedFile() throws -> File {
        let path = newIncomingPath()
        defer { FileSystem.discard(path) }
        return try File(creating: path)
    }

    /// Records that the data has moved to PostgreSQL. This blocks the thread.
    package func markAsMoved() throws {
        guard !FileSystem.exists(movedMarker) else { return }
        let file = try File(creating: newIncomingPath())
        try file.append(Array("The rows of \(Self.databaseName) have been moved to PostgreSQL.\n".utf8))
        try FileSystem.move(file.path, to: movedMarker)
    }

    /// Throws if the data has moved to PostgreSQL. This blocks the thread.
    func requireNotMoved() throws {
        guard FileSystem.exists(movedMarker) else { return }
        throw StoreError(
            "the store in \(path) has been moved to PostgreSQL. Give --database or, to go back to the store as it was before, remove \(movedMarker)."
        )
    }

    /// Locks the folder for as long as the returned file is open, and deletes unfinished files that a crash left.
    ///
    /// - Parameter rival: Who else might hold the lock, for the error message.
    package func acquireLock(rival: String = "another Trigpoint server") throws -> File {
        guard let lock = try FileSystem.lock("\(path)/server.lock") else {
            throw StoreError("\(rival) is already running on \(path)")
        }
        FileSystem.discard(incoming)
        try FileSystem.createFolder(incoming)
        return lock
    }

    /// Returns the path for the copy of the database that is saved before a migration. This blocks the thread.
    func upgradeCopy(ofFormat format: Int) throws -> String {
        try FileSystem.createFolder(upgradeCopies)
        return "\(upgradeCopies)/format-\(format).sqlite"
    }

    /// Deletes old pre-migration copies, which may hold data that has been erased since. This blocks the thread.
    package func removeUpgradeCopies(madeBefore limit: Date) throws {
        for name in try FileSystem.names(in: upgradeCopies) {
            let made = try FileManager.default.attributesOfItem(atPath: "\(upgradeCopies)/\(name)")[.modificationDate]
            if let made = made as? Date, made < limit { FileSystem.discard("\(upgradeCopies)/\(name)") }
        }
    }
}
