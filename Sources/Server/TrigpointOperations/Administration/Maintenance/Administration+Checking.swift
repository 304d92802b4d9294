import Database
import Imaging
import TrigpointServices
import TrigpointStore

extension Administration {
    /// Verifies every original and every cached count. It changes nothing, so it can run while a server is running.
    package func check(progress: MaintenanceOutcome.Progress = { _ in }) async throws -> MaintenanceOutcome {
        try await store.confirmPairing()
        var outcome = MaintenanceOutcome()
        outcome.faults = try await store.read { db in
            try db.integrityProblems().map { "database: \($0)" } + db.integrity.wrongCounts()
        }
        outcome.faults += try await store.read { try $0.integrity.erasureLeftovers() + $0.integrity.contradictions() }
        for (index, batch) in FileBatch.all.enumerated() {
            // List the files before querying, so that a file uploaded in between is not counted as surplus.
            let present = try await store.files.list(batch.prefix)
            let needed = try await store.read(batch.needed)
            outcome.files += needed.count
            outcome.surplus += Set(present).subtracting(needed.map(\.file)).count
            outcome.faults += try await store.faults(in: needed)
            progress(Double(index + 1) / Double(FileBatch.all.count))
        }
        if outcome.surplus > 0, try await store.read({ try $0.identity.isStoreUnused() }) {
            outcome.faults.append(
                "database: it is empty, but there are files. Restore a backup, or finish “trigpoint migrate”")
        }
        return outcome
    }

    /// Recomputes the cached counts and repairs inconsistent rows. Other writers wait while each project is counted.
    package func rebuildCounts() async throws {
        for key in try await store.read({ try $0.integrity.projectKeys() }) {
            try await store.write { db, now in
                try db.projects.systemAccess(key).map { try db.integrity.recount($0, at: now) }
            }
            try await store.write { db, now in
                try db.projects.systemAccess(key).map { try db.integrity.repairContradictions(in: $0, at: now) }
            }
        }
    }

    /// Regenerates every preview and thumbnail. The outcome's faults list the originals that could not be rendered.
    package func rebuildPreviews(
        imagingWorkerCommand: [String], progress: MaintenanceOutcome.Progress = { _ in }
    ) async throws -> MaintenanceOutcome {
        try await store.confirmPairing()
        let renderer = Renderer(store: store, workers: ImagingWorkers(command: imagingWorkerCommand))
        var outcome = MaintenanceOutcome()
        for (index, batch) in FileBatch.all.enumerated() {
            let photos = try await store.read { db in
                try batch.needed(by: db).compactMap(\.hash).filter {
                    try db.exists("SELECT 1 FROM originals WHERE sha256 = \($0)")
                }
            }
            outcome.files += photos.count
            outcome.faults += try await photos.mapConcurrently { [store] hash -> String? in
                // If the original is lost, keep its previews: they are all that is left of it.
                if let fault = try await store.files.fault(in: NeededFile(file: .original(hash), hash: hash)) {
                    return "no new preview: \(StoredFile.original(hash)) is \(fault.rawValue)"
                }
                do { try await renderer.rerender(hash) } catch let error as ImagingError
                    where error.isCausedByPicture
                {
                    return "no preview: \(StoredFile.original(hash)): \(error)"
                }
                return nil
            }.compactMap(\.self)
            progress(Double(index + 1) / Double(FileBatch.all.count))
        }
        await renderer.stop()
        return outcome
    }
}

extension Store {
    func faults(in needed: [NeededFile]) async throws -> [String] {
        let failures = try await needed.mapConcurrently { file in try await files.fault(in: file).map { (file, $0) } }
            .compactMap(\.self)
        return failures.isEmpty ? [] : try await read { try $0.storedFiles.describe(failures) }
    }
}
