import Database
import SystemSupport
import TrigpointAPI
import TrigpointServices
import TrigpointStore

extension Backup {
    /// Restores the backup as an embedded store. It overwrites an unused store, and refuses any other.
    package func restore(
        to dataFolder: String, progress: @escaping MaintenanceOutcome.Progress = { _ in }
    ) async throws -> MaintenanceOutcome {
        let database = try await onDiskThread { try databaseToRestore() }
        let (folder, lock) = try await onDiskThread {
            let folder = try DataFolder(path: dataFolder)
            try folder.requireNoData()
            return (folder, try folder.acquireLock(rival: "a Trigpoint server"))
        }
        defer { lock.unlock() }
        let copy = try await IncomingFile(in: folder)
        try await copy.append(contentsOf: onDiskThread { try File(reading: database) })
        let owner = try await files.owner()
        let rows = try await onDiskThread {
            do {
                try PortableDatabase.with(path: copy.path, migrations: Migration.all) {
                    try $0.prepareAfterRestoring(owner)
                }
            } catch let error as DatabaseError where !error.isOutOfSpace {
                throw StoreError("\(database) is damaged: \(error.message)")
            }
            return try DatabaseFile(path: copy.path) { _ in }
        }
        let target = FolderStorage(root: folder.path)
        var outcome = MaintenanceOutcome()
        // The folder may still hold originals of the lost store. They may be damaged too, so verify their hashes.
        let copier = FileCopier(
            source: files, target: target, scratch: folder, rereads: Set(FileBatch.all), progress: progress)
        let failures = try await copier.copyAll(namedBy: { try await rows.read($0) }, counting: &outcome)
        outcome.faults = try await rows.read { try $0.storedFiles.describe(failures) }
        try await copyKeys(from: path, to: folder)
        try await onDiskThread {
            try folder.requireNoData()
            for suffix in ["-wal", "-shm"] { try FileSystem.remove(folder.database + suffix) }
        }
        try await target.put(copy.path, as: StoredFile(path: DataFolder.databaseName))
        return outcome
    }

    /// Returns the path of the database to restore. Throws if it is damaged, rather than silently use an older one.
    private func databaseToRestore() throws -> String {
        let paths = try generations.paths()
        guard let database = chosenDatabase ?? paths.first, FileSystem.exists(database) else {
            throw StoreError("\(chosenDatabase ?? path) holds no finished backup")
        }
        guard try generations.intactGeneration(database) == nil else { return database }
        let advice = try paths.first { try generations.intactGeneration($0) != nil }.map {
            "The newest whole generation is \($0): restore that."
        }
        throw StoreError(
            "\(database) is damaged. \(advice ?? "To try it all the same, remove \(generations.manifestPath).")")
    }
}

extension DataFolder {
    /// Throws if the folder holds a store that is in use. This blocks the thread.
    fileprivate func requireNoData() throws {
        guard FileSystem.size(of: database) ?? 0 > 0 else { return }
        var isUnused = false
        _ = try? DatabaseFile(path: database) { isUnused = try $0.identity.isStoreUnused() }
        guard isUnused else {
            throw StoreError("\(path) holds data already, which a restore never overwrites. Choose another --data.")
        }
    }
}

extension Connection {
    /// Checks the database, drops unfinished uploads and imports, and queues the previews, which a backup lacks.
    fileprivate func prepareAfterRestoring(_ owner: Store.ID?) throws {
        // SQLite opens an empty file as a valid database, so check for the store's id.
        guard let id = try identity.find()?.id, id == owner ?? id else {
            throw StoreError("the backup's database is empty, or that of another store")
        }
        if let damage = try integrityProblems().first {
            throw StoreError("the backup's database is damaged: \(damage)")
        }
        for table in ["upload_segments", "uploads", "imports", "original_holds" as SQL] {
            try run("DELETE FROM \(table)")
        }
        try identity.setPaired(false)
        try run("UPDATE identity SET restored_at = \(Timestamp.now)")
        try forEachRow("SELECT sha256 FROM originals WHERE render_failure IS NULL") {
            try jobs.enqueue(RenderPictures(sha256: $0["sha256"]), at: .now)
        }
    }
}
