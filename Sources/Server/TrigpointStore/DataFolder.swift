import Foundation
import SystemSupport

/// A server's own folder. Unless they are elsewhere, the database and the files are in it too.
package struct DataFolder: Sendable {
    package static let databaseName = "trigpoint.sqlite"
    /// What a backup calls its database. Nothing opens that in place, so no stale log can come to lie beside it.
    package static let backupDatabaseName = "backup.sqlite"

    package let path: String

    /// Creates the folder if it is missing. Blocks.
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
    /// Files that are still being written. Nothing here has been acknowledged.
    private var incoming: String { "\(path)/incoming" }
    /// It is there once the rows have gone to PostgreSQL, when those here only grow stale.
    private var moveMark: String { "\(path)/moved" }
    private var upgradeCopies: String { "\(path)/before-upgrade" }

    package func newIncomingPath() -> String { "\(incoming)/\(UUID().uuidString)" }

    /// It goes when it is closed. Blocks.
    package func unnamedFile() throws -> File {
        let path = newIncomingPath()
        defer { FileSystem.discard(path) }
        return try File(creating: path)
    }

    /// Blocks.
    package func markAsMoved() throws {
        guard !FileSystem.exists(moveMark) else { return }
        let file = try File(creating: newIncomingPath())
        try file.append(Array("The rows of \(Self.databaseName) have been moved to PostgreSQL.\n".utf8))
        try FileSystem.move(file.path, to: moveMark)
    }

    /// Blocks.
    func requireNotMoved() throws {
        guard FileSystem.exists(moveMark) else { return }
        throw StoreError(
            "the store in \(path) has been moved to PostgreSQL. Give --database or, to go back to the store as it was before, remove \(moveMark)."
        )
    }

    /// Keeps others out for as long as the returned lock is held, and clears what a crash left unfinished.
    ///
    /// - Parameter rival: Says who else may hold it.
    package func claim(rival: String = "another Trigpoint server") throws -> File {
        guard let lock = try FileSystem.lock("\(path)/server.lock") else {
            throw StoreError("\(rival) is already running on \(path)")
        }
        FileSystem.discard(incoming)
        try FileSystem.createFolder(incoming)
        return lock
    }

    /// Blocks.
    func upgradeCopy(ofFormat format: Int) throws -> String {
        try FileSystem.createFolder(upgradeCopies)
        return "\(upgradeCopies)/format-\(format).sqlite"
    }

    /// They hold what has been erased since, and so must not stay for ever. Blocks.
    package func removeUpgradeCopies(madeBefore limit: Date) throws {
        for name in try FileSystem.names(in: upgradeCopies) {
            let made = try FileManager.default.attributesOfItem(atPath: "\(upgradeCopies)/\(name)")[.modificationDate]
            if let made = made as? Date, made < limit { FileSystem.discard("\(upgradeCopies)/\(name)") }
        }
    }
}
