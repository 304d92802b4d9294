import Database
import Foundation
import SystemSupport
import TrigpointAPI
import TrigpointStore

/// A folder with a store's database as it was at each of the last few runs, the files that these name, and the server's
/// own keys.
///
/// A database is put there last, and only after it has been checked, so each one in the folder can be restored.
package struct Backup: Sendable {
    package static let defaultGenerations = 7
    private static let maxRounds = 5
    /// Each run verifies at least this share of the older files, and goes on until it has read `bytesToVerify`.
    private static let shareToVerify = 30
    private static let bytesToVerify = 1_000_000_000

    let path: String
    /// The generation to restore. Nil for the newest.
    let chosenDatabase: String?
    package var files: FolderStorage { FolderStorage(root: path) }
    package var generations: Generations { Generations(root: path) }

    /// - Parameter path: The backup's folder or, for a restore, one of the databases in its `earlier/`.
    package init(path: String) {
        let url = URL(fileURLWithPath: path).absoluteURL
        let folder = url.deletingLastPathComponent()
        let isGeneration = url.pathExtension == "sqlite" && folder.lastPathComponent == Generations.folderName
        (self.path, chosenDatabase) =
            isGeneration ? (folder.deletingLastPathComponent().path, url.path) : (url.path, nil)
    }

    /// Adds a generation, and removes the files that no kept generation names.
    ///
    /// - Parameter count: How many generations to keep, with the new one.
    /// - Parameter pruning: Also drops the generations that name a file which the store has erased since.
    /// - Parameter verifying: Reads all files of earlier runs, instead of a share.
    package func update(
        from administration: Administration, keeping count: Int = defaultGenerations, pruning: Bool = false,
        verifying: Bool = false, progress: @escaping MaintenanceOutcome.Progress = { _ in }
    ) async throws -> MaintenanceOutcome {
        let store = administration.store
        try await store.confirmPairing()
        let (folder, lock) = try await claim(for: store)
        defer { lock.unlock() }
        let (present, whole) = try await onDiskThread {
            let paths = try generations.paths()
            return (paths, try paths.compactMap(generations.whole))
        }
        if let last = whole.first { try await requireNotOlder(store, than: open(last.path)) }
        var outcome = MaintenanceOutcome()
        for _ in 1...Self.maxRounds {
            let snapshot = try await checkedSnapshot(of: store, in: folder)
            defer { withExtendedLifetime(snapshot) {} }
            let rows = try await open(snapshot.path)
            let (batches, nextShelf) = try await shelvesToVerify(in: rows)
            let copying = FileCopying(
                source: store.files, target: files, scratch: folder, rereads: Set(verifying ? FileBatch.all : batches),
                progress: progress)
            let failures = try await copying.copyAll(namedBy: { try await rows.read($0) }, counting: &outcome)
            outcome.faults = try await store.read { try $0.storedFiles.describe(failures) }
            // Something has been erased since the snapshot, which would name a file that is nowhere.
            guard outcome.faults.count == failures.count else { continue }
            try await copyKeys(from: store.folder.path, to: folder)

            var kept: [Generations.Generation] = []
            for generation in whole.prefix(max(count - 1, 0)) {
                if pruning, try await open(generation.path).namesFiles(unknownTo: rows) { continue }
                kept.append(generation)
            }
            try await onDiskThread { [kept] in
                try generations.add(snapshot.path, keeping: kept, nextShelf: nextShelf, in: folder)
            }
            outcome.generations = kept.count + 1
            outcome.damagedGenerations = present.count - whole.count
            try await removeUnnamedFiles(counting: &outcome)
            return outcome
        }
        throw StoreError("reports kept being erased during the backup. Run it again; the last one is still whole.")
    }

    private func open(_ database: String) async throws -> DatabaseFile {
        try await onDiskThread { try DatabaseFile(path: database) { _ in } }
    }

    private func checkedSnapshot(of store: Store, in folder: DataFolder) async throws -> LocalFile {
        let snapshot = LocalFile(in: folder)
        let damage: String?
        do {
            try await store.pool.saveCopy(at: snapshot.path)
            damage = try await onDiskThread { try Generations.damage(in: snapshot.path) }
        } catch let error as DatabaseError where !error.isOutOfSpace && !error.isUnavailable {
            damage = error.message
        }
        guard let damage else { return snapshot }
        throw StoreError(
            "no sound copy of the database could be made (\(damage)), so the backup is left as it was. Run “trigpoint check”."
        )
    }

    /// Each run goes on where the last one stopped.
    private func shelvesToVerify(in rows: DatabaseFile) async throws -> (shelves: [FileBatch], next: Int) {
        let total = FileBatch.all.count
        var next = min(max(try await onDiskThread { generations.manifest?.nextShelf ?? 0 }, 0), total - 1)
        var (batches, byteCount) = ([FileBatch](), 0)
        while batches.count < total, batches.count * Self.shareToVerify < total || byteCount < Self.bytesToVerify {
            batches.append(FileBatch.all[next])
            byteCount += try await rows.read(FileBatch.all[next].needed).compactMap(\.byteCount).reduce(0, +)
            next = (next + 1) % total
        }
        return (batches, next)
    }

    private func removeUnnamedFiles(counting outcome: inout MaintenanceOutcome) async throws {
        var databases: [DatabaseFile] = []
        for path in try await onDiskThread({ try generations.paths() }) { databases.append(try await open(path)) }
        for batch in FileBatch.all {
            var unnamed = try await Set(files.list(batch.prefix))
            for (age, database) in databases.enumerated() where !unnamed.isEmpty {
                let before = unnamed.count
                unnamed.subtract(try await database.read(batch.needed).map(\.file))
                if age > 0 { outcome.surplus += before - unnamed.count }
            }
            for file in unnamed { try await files.remove(file) }
            outcome.removed += unnamed.count
        }
    }

    /// A restored or left-over copy of a store has its id, and would push out the backups of what came after it.
    private func requireNotOlder(_ store: Store, than saved: DatabaseFile) async throws {
        let restoration: SQL = "SELECT restored_at FROM identity"
        let (lastEvents, savedRestoration) = try await saved.read { db in
            let events = try db.rows(
                """
                SELECT projects.id, events.key, occurred_at FROM projects JOIN events
                    ON events.key = (SELECT MAX(key) FROM events WHERE project_key = projects.key)
                """
            ) { try (project: $0.next(String.self), key: $0.next(Int64.self), time: $0.next(Timestamp.self)) }
            let knowsRestoration = try db.columns(of: "identity").contains("restored_at")
            return (events, knowsRestoration ? try db.value(restoration, as: Timestamp.self) : nil)
        }
        let lacking = try await store.read { db in
            let isRestoredSince = try db.value(restoration, as: Timestamp.self) != savedRestoration
            return try lastEvents.filter { event in
                // A project that is gone has been deleted, unless the store has been set back.
                try (isRestoredSince || db.exists("SELECT 1 FROM projects WHERE id = \(event.project)"))
                    && !db.exists("SELECT 1 FROM events WHERE key = \(event.key) AND occurred_at = \(event.time)")
            }.map(\.time).max()
        }
        guard let lacking else { return }
        throw StoreError(
            "\(path) has changes up to \(lacking) that this store lacks. It is left as it is; give another folder.")
    }

    private func claim(for store: Store) async throws -> (DataFolder, File) {
        let (id, owner) = try await (store.identity().id, try? files.owner())
        let names = try await onDiskThread {
            Set(try FileSystem.names(in: path)).subtracting(["lost+found", "incoming", "server.lock"])
        }
        guard owner == id && !names.contains(DataFolder.databaseName) && path != store.folder.path || names.isEmpty
        else {
            throw StoreError(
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
    func copyKeys(from root: String, to folder: DataFolder) async throws {
        let source = FolderStorage(root: root)
        for file in try await source.list("tls/") + source.list("address") {
            _ = try await source.copy(NeededFile(file: file), to: FolderStorage(root: folder.path), through: folder)
        }
    }
}

extension DatabaseFile {
    fileprivate func namesFiles(unknownTo other: DatabaseFile) async throws -> Bool {
        for batch in FileBatch.all {
            let (own, known) = try await (read(batch.needed), other.read(batch.needed))
            if !Set(own.map(\.file)).isSubset(of: known.map(\.file)) { return true }
        }
        return false
    }
}
