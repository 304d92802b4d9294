import Database
import Foundation
import SystemSupport
import TrigpointAPI
import TrigpointStore

/// A backup folder. It holds a database snapshot (a generation) from each of the last few runs, the files that they
/// refer to, and the server's own keys.
///
/// A snapshot is added last, and only after it has been checked, so every one in the folder can be restored.
package struct Backup: Sendable {
    package static let defaultGenerations = 7
    private static let maxRounds = 5
    /// Each run verifies enough batches to cover all files in this many runs, and at least `bytesToVerify`.
    private static let maxRunsToVerifyAll = 30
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

    /// Adds a generation, and removes the files that no kept generation refers to.
    ///
    /// - Parameter count: How many generations to keep, including the new one.
    /// - Parameter pruning: Whether to also drop generations that refer to a file which the store has since erased.
    /// - Parameter verifying: Whether to verify all files from earlier runs, instead of only some.
    package func update(
        from administration: Administration, keeping count: Int = defaultGenerations, pruning: Bool = false,
        verifying: Bool = false, progress: @escaping MaintenanceOutcome.Progress = { _ in }
    ) async throws -> MaintenanceOutcome {
        let store = administration.store
        try await store.confirmPairing()
        let (folder, lock) = try await claim(for: store)
        defer { lock.unlock() }
        let (present, intact) = try await onDiskThread {
            let paths = try generations.paths()
            return (paths, try paths.compactMap(generations.intactGeneration))
        }
        if let last = intact.first { try await requireNotOlder(store, than: open(last.path)) }
        var outcome = MaintenanceOutcome()
        for _ in 1...Self.maxRounds {
            let snapshot = try await checkedSnapshot(of: store, in: folder)
            defer { withExtendedLifetime(snapshot) {} }
            let rows = try await open(snapshot.path)
            let (batches, nextBatch) = try await batchesToVerify(in: rows)
            let copier = FileCopier(
                source: store.files, target: files, scratch: folder, rereads: Set(verifying ? FileBatch.all : batches),
                progress: progress)
            let failures = try await copier.copyAll(namedBy: { try await rows.read($0) }, counting: &outcome)
            outcome.faults = try await store.read { try $0.storedFiles.describe(failures) }
            // If a failed file was erased after the snapshot, the snapshot refers to a missing file. Take another.
            guard outcome.faults.count == failures.count else { continue }
            try await copyKeys(from: store.folder.path, to: folder)

            var kept: [Generations.Generation] = []
            for generation in intact.prefix(max(count - 1, 0)) {
                if pruning, try await open(generation.path).refersToFiles(unknownTo: rows) { continue }
                kept.append(generation)
            }
            try await onDiskThread { [kept] in
                try generations.add(snapshot.path, keeping: kept, nextShelf: nextBatch, in: folder)
            }
            outcome.generations = kept.count + 1
            outcome.damagedGenerations = present.count - intact.count
            try await removeUnreferencedFiles(counting: &outcome)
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

    /// Returns the batches that this run verifies, and where the next run starts. Runs take the batches in rotation.
    private func batchesToVerify(in rows: DatabaseFile) async throws -> (batches: [FileBatch], next: Int) {
        let total = FileBatch.all.count
        var next = min(max(try await onDiskThread { generations.manifest?.nextShelf ?? 0 }, 0), total - 1)
        var (batches, byteCount) = ([FileBatch](), 0)
        while batches.count < total, batches.count * Self.maxRunsToVerifyAll < total || byteCount < Self.bytesToVerify {
            batches.append(FileBatch.all[next])
            byteCount += try await rows.read(FileBatch.all[next].needed).compactMap(\.byteCount).reduce(0, +)
            next = (next + 1) % total
        }
        return (batches, next)
    }

    private func removeUnreferencedFiles(counting outcome: inout MaintenanceOutcome) async throws {
        var databases: [DatabaseFile] = []
        for path in try await onDiskThread({ try generations.paths() }) { databases.append(try await open(path)) }
        for batch in FileBatch.all {
            var unreferenced = try await Set(files.list(batch.prefix))
            for (age, database) in databases.enumerated() where !unreferenced.isEmpty {
                let before = unreferenced.count
                unreferenced.subtract(try await database.read(batch.needed).map(\.file))
                if age > 0 { outcome.surplus += before - unreferenced.count }
            }
            for file in unreferenced { try await files.remove(file) }
            outcome.removed += unreferenced.count
        }
    }

    /// Throws if the backup has changes that the store lacks. A restored or stale copy of a store has the same id, and
    /// backing it up would push out newer generations.
    private func requireNotOlder(_ store: Store, than saved: DatabaseFile) async throws {
        let restoration: SQL = "SELECT restored_at FROM identity"
        let (lastEvents, savedRestoration) = try await saved.read { db in
            let events = try db.rows(
                """
                SELECT projects.id, events.key, occurred_at FROM projects JOIN events
                    ON events.key = (SELECT MAX(key) FROM events WHERE project_key = projects.key)
                """
            ) { row -> (project: String, key: Int64, time: Timestamp) in
                try (project: row["id"], key: row["key"], time: row["occurred_at"])
            }
            let knowsRestoration = try db.columns(of: "identity").contains("restored_at")
            return (events, knowsRestoration ? try db.value(restoration, as: Timestamp.self) : nil)
        }
        let lacking = try await store.read { db in
            let isRestoredSince = try db.value(restoration, as: Timestamp.self) != savedRestoration
            return try lastEvents.filter { event in
                // A missing project was simply deleted, unless the store has been restored since.
                try (isRestoredSince || db.exists("SELECT 1 FROM projects WHERE id = \(event.project)"))
                    && !db.exists("SELECT 1 FROM events WHERE key = \(event.key) AND occurred_at = \(event.time)")
            }.map(\.time).max()
        }
        guard let lacking else { return }
        throw StoreError(
            "\(path) has changes up to \(lacking) that this store lacks. It is left as it is; give another folder.")
    }

    /// Locks the backup folder. Throws unless it is empty or already a backup of this store.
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
            return (folder, try folder.acquireLock(rival: "another backup or a server"))
        }
        if owner == nil { try await files.setOwner(id, scratch: folder) }
        return (folder, lock)
    }

    /// Copies the local network's TLS files and saved address. The evidence and push keys are in the database.
    func copyKeys(from root: String, to folder: DataFolder) async throws {
        let source = FolderStorage(root: root)
        for file in try await source.list("tls/") + source.list("address") {
            _ = try await source.copy(NeededFile(file: file), to: FolderStorage(root: folder.path), through: folder)
        }
    }
}

extension DatabaseFile {
    fileprivate func refersToFiles(unknownTo other: DatabaseFile) async throws -> Bool {
        for batch in FileBatch.all {
            let (own, known) = try await (read(batch.needed), other.read(batch.needed))
            if !Set(own.map(\.file)).isSubset(of: known.map(\.file)) { return true }
        }
        return false
    }
}
