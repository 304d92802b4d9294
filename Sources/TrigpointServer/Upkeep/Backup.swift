import Database
import Foundation
import SystemSupport
import TrigpointAPI

/// A folder with a store's database as it was at one moment, the files that this names, and the server's own keys.
///
/// The database is put there last, so the folder holds a whole backup whenever it holds one at all.
public struct Backup: Sendable {
    private static let maxRounds = 5

    private let path: String
    private var files: FolderStorage { FolderStorage(root: path) }
    private var database: String { "\(path)/\(DataFolder.backupDatabaseName)" }

    public init(path: String) { self.path = URL(fileURLWithPath: path).path }

    /// - Parameter pruning: Removes the files that the store has erased since an earlier run.
    /// - Parameter verifying: Reads the files of earlier runs too, and replaces those that are damaged.
    public func update(
        from administration: Administration, pruning: Bool = false, verifying: Bool = false,
        progress: @escaping UpkeepOutcome.Progress = { _ in }
    ) async throws -> UpkeepOutcome {
        let store = administration.store
        try await store.confirmPairing()
        let (folder, lock) = try await claim(for: store)
        defer { lock.unlock() }
        try await requireNotOlder(store)
        let copying = FileCopying(
            source: store.files, target: files, scratch: folder, rereads: verifying, progress: progress)
        var outcome = UpkeepOutcome()
        for _ in 1...Self.maxRounds {
            let snapshot = LocalFile(in: folder)
            try await store.pool.saveCopy(at: snapshot.path)
            let rows = try await onDiskThread { try DatabaseFile(path: snapshot.path) { _ in } }
            let failures = try await copying.copyAll(namedBy: { try await rows.read($0) }, counting: &outcome)
            outcome.faults = try await store.read { try $0.describe(failures) }
            // Something has been erased since the snapshot, which would name a file that is nowhere.
            guard outcome.faults.count == failures.count else { continue }
            try await copyKeys(from: store.folder.path, to: folder)
            try await onDiskThread { try FileSystem.move(snapshot.path, to: database) }
            for shelf in Shelf.all {
                let surplus = try await Set(files.list(shelf.prefix)).subtracting(rows.read(shelf.needed).map(\.file))
                outcome.surplus += surplus.count
                for file in surplus where pruning { try await files.remove(file) }
            }
            return outcome
        }
        throw StoreRefusal("reports kept being erased during the backup. Run it again; the last one is still whole.")
    }

    /// Makes an embedded store. One that nobody has begun to use gives way; any other is refused.
    public func restore(
        to dataFolder: String, progress: @escaping UpkeepOutcome.Progress = { _ in }
    ) async throws -> UpkeepOutcome {
        guard FileSystem.exists(database) else { throw StoreRefusal("\(path) holds no finished backup") }
        let (folder, lock) = try await onDiskThread {
            let folder = try DataFolder(path: dataFolder)
            try folder.requireNoData()
            return (folder, try folder.claim(rival: "a Trigpoint server"))
        }
        defer { lock.unlock() }
        let copy = try await IncomingFile(in: folder)
        try await copy.append(contentsOf: files.open(StoredFile(path: DataFolder.backupDatabaseName)))
        let owner = try await files.owner()
        let rows = try await onDiskThread {
            do {
                try PortableDatabase.with(path: copy.path, migrations: Migration.all) {
                    try $0.prepareAfterRestoring(owner)
                }
            } catch let error as DatabaseError where !error.isOutOfSpace {
                throw StoreRefusal("\(database) is damaged: \(error.message)")
            }
            return try DatabaseFile(path: copy.path) { _ in }
        }
        let target = FolderStorage(root: folder.path)
        var outcome = UpkeepOutcome()
        let failures = try await FileCopying(source: files, target: target, scratch: folder, progress: progress)
            .copyAll(namedBy: { try await rows.read($0) }, counting: &outcome)
        outcome.faults = try await rows.read { try $0.describe(failures) }
        try await copyKeys(from: path, to: folder)
        try await onDiskThread {
            try folder.requireNoData()
            for suffix in ["-wal", "-shm"] { try FileSystem.remove(folder.database + suffix) }
        }
        try await target.put(copy.path, as: StoredFile(path: DataFolder.databaseName))
        return outcome
    }

    /// A restored or left-over copy of a store has its id, and would replace the backup of what came after it.
    private func requireNotOlder(_ store: Store) async throws {
        let saved = try? await onDiskThread { try DatabaseFile(path: database) { _ in } }
        let last = try? await saved?.read { db in
            try db.rows("SELECT key, occurred_at FROM events ORDER BY key DESC LIMIT 1") {
                try (key: $0.next(Int64.self), time: $0.next(Timestamp.self))
            }.first
        }
        guard let last,
            try await store.read({ try $0.value("SELECT occurred_at FROM events WHERE key = \(last.key)") })
                != last.time
        else { return }
        throw StoreRefusal(
            "\(path) has changes up to \(last.time) that this store lacks. It is left as it is; give another folder.")
    }

    private func claim(for store: Store) async throws -> (DataFolder, File) {
        let (id, owner) = try await (store.identity().id, try? files.owner())
        let names = try await onDiskThread {
            Set(try FileSystem.names(in: path)).subtracting(["lost+found", "incoming", "server.lock"])
        }
        guard owner == id && !names.contains(DataFolder.databaseName) && path != store.folder.path || names.isEmpty
        else {
            throw StoreRefusal(
                names.contains(DataFolder.backupDatabaseName)
                    ? "\(path) holds the backup of another store"
                    : "\(path) is neither empty nor a backup of this store")
        }
        let (folder, lock) = try await onDiskThread {
            let folder = try DataFolder(path: path, holdsBackup: true)
            return (folder, try folder.claim(rival: "another backup or a server"))
        }
        if owner == nil { try await files.setOwner(id, scratch: folder) }
        return (folder, lock)
    }

    /// The keys for evidence and for pushes are in the database. These are those of the local network.
    private func copyKeys(from root: String, to folder: DataFolder) async throws {
        let source = FolderStorage(root: root)
        for file in try await source.list("tls/") + source.list("address") {
            _ = try await source.copy(NeededFile(file: file), to: FolderStorage(root: folder.path), through: folder)
        }
    }
}

extension DataFolder {
    /// Blocks.
    fileprivate func requireNoData() throws {
        guard FileSystem.exists(database) else { return }
        var isUnused = false
        _ = try? DatabaseFile(path: database) { isUnused = try $0.isUnused() }
        guard isUnused else {
            throw StoreRefusal("\(path) holds data already, which a restore never overwrites. Choose another --data.")
        }
    }
}

extension Connection {
    /// A backup has neither unfinished files nor previews.
    fileprivate func prepareAfterRestoring(_ owner: Store.ID?) throws {
        // An empty file is a database too.
        guard let id = try identity()?.id, id == owner ?? id else {
            throw StoreRefusal("the backup's database is empty, or that of another store")
        }
        if let damage = try damage().first { throw StoreRefusal("the backup's database is damaged: \(damage)") }
        for table in ["upload_segments", "uploads", "imports", "original_holds" as SQL] {
            try run("DELETE FROM \(table)")
        }
        try setPaired(false)
        try forEachRow("SELECT sha256 FROM originals WHERE render_failure IS NULL") {
            try enqueue(RenderPictures(sha256: $0.next()), at: .now)
        }
    }
}
