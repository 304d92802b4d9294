import Database
import SystemSupport
import TrigpointServices
import TrigpointStore

/// Copies an embedded store to PostgreSQL, a bucket or both, and verifies the copy. Nothing is removed.
///
/// Files are copied first, and a second run skips those already there. Rows are copied in one transaction.
package struct StoreMigration: Sendable {
    private let source, target: Store
    private let lock: File

    /// Locks the data folder and opens both stores. This blocks the thread.
    package init(to location: StoreLocation) throws {
        try DataFolder.requireStore(in: location.dataFolder)
        let folder = try DataFolder(path: location.dataFolder)
        lock = try folder.acquireLock(rival: "a server, which must be stopped first,")
        (source, target) = try (
            Store(StoreLocation(dataFolder: folder.path), evenIfMoved: true), Store(location.patient)
        )
    }

    package func perform(progress: @escaping MaintenanceOutcome.Progress = { _ in }) async throws -> MaintenanceOutcome
    {
        defer { lock.unlock() }
        let ((id, hasFilesElsewhere), present) = try await (source.identity(), target.identity().id)
        guard try await target.read({ try present == id || $0.identity.isStoreUnused() }) else {
            throw StoreError("the database holds another store already. Give an empty one.")
        }
        try await target.files.requireReadAccess()
        let owner = try await target.files.owner()
        guard hasFilesElsewhere ? owner == id : [nil, id, present].contains(owner) else {
            throw StoreError("\(target.files) is not for this store's files")
        }
        let movesRows = target.location.database != nil
        let hasMovedRows = movesRows && present == id
        // Compare the rows before sending any file, because the target may already be in use.
        if hasMovedRows { try await copyRows(again: true) }

        var outcome = MaintenanceOutcome()
        var failures: [(NeededFile, FileFault)] = []
        if target.location.bucket != nil, !hasFilesElsewhere {
            failures = try await copyFiles(counting: &outcome) { progress($0 / 2) }
        }
        let lost = Set(failures.map(\.0.file))
        outcome.files = 0
        for (index, batch) in FileBatch.all.enumerated() {
            let needed = try await source.read(batch.needed)
            outcome.files += needed.count
            failures += try await verify(needed.filter { !lost.contains($0.file) })
            progress(0.5 + Double(index + 1) / Double(2 * FileBatch.all.count))
        }
        outcome.faults = try await source.read { [failures] in try $0.storedFiles.describe(failures) }
        try await target.files.setOwner(id, scratch: source.folder)
        guard movesRows else {
            try await source.write { db, _ in try db.identity.setPaired(true) }
            return outcome
        }
        if !hasMovedRows { try await copyRows(again: false) }
        try await onDiskThread { try source.folder.markAsMoved() }
        return outcome
    }

    private func copyFiles(
        counting outcome: inout MaintenanceOutcome, progress: @escaping MaintenanceOutcome.Progress
    ) async throws -> [(NeededFile, FileFault)] {
        let copier = FileCopier(
            source: source.files, target: target.files, scratch: source.folder, progress: progress)
        let failures = try await copier.copyAll(namedBy: { try await source.read($0) }, counting: &outcome)
        var others = MaintenanceOutcome()
        for prefix in FileBatch.all.compactMap(\.picturesPrefix) + [StoredFile.uploads, StoredFile.imports] {
            _ = try await copier.copy(source.files.list(prefix).map { NeededFile(file: $0) }, counting: &others)
        }
        return failures
    }

    /// Verifies the files on the target, and returns the failures. A missing or damaged file is retried once.
    private func verify(_ needed: [NeededFile]) async throws -> [(NeededFile, FileFault)] {
        try await needed.mapConcurrently { file -> (NeededFile, FileFault)? in
            guard try await target.files.fault(in: file) != nil else { return nil }
            _ = try await source.files.copy(file, to: target.files, through: source.folder)
            return try await target.files.fault(in: file).map { (file, $0) }
        }.compactMap(\.self)
    }

    /// - Parameter again: Whether an earlier run copied the rows. If so, they are only compared.
    private func copyRows(again: Bool) async throws {
        try await source.pool.read(into: target.pool) { source, target in
            if !again {
                guard try target.identity.isStoreUnused() else {
                    throw StoreError("the database has been put to use meanwhile")
                }
                try source.replaceRows(in: target, .store)
            }
            let differing = try source.tables(differingFrom: target, .store).filter { $0 != "identity" }
            guard differing.isEmpty else {
                let tables = differing.joined(separator: ", ")
                throw StoreError(
                    again
                        ? "this store has been moved there before, and one of the two has been used since: they differ in \(tables). Nothing was changed."
                        : "the rows did not arrive as they were sent, in \(tables). None was kept.")
            }
            try target.identity.setPaired(true)
        }
    }
}
