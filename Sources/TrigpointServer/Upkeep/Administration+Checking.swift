import Database
import Imaging
import TrigpointAPI

extension Administration {
    /// Reads every original, and counts again what is kept counted. It changes nothing, and can run beside a server.
    public func check(progress: UpkeepOutcome.Progress = { _ in }) async throws -> UpkeepOutcome {
        try await store.confirmPairing()
        var outcome = UpkeepOutcome()
        outcome.faults = try await store.read { db in try db.damage().map { "database: \($0)" } + db.wrongCounts() }
        outcome.faults += try await store.read { try $0.erasureLeftovers() + $0.contradictions() }
        for (index, shelf) in Shelf.all.enumerated() {
            // Listed first, so that what arrives meanwhile is not taken for surplus.
            let present = try await store.files.list(shelf.prefix)
            let needed = try await store.read(shelf.needed)
            outcome.files += needed.count
            outcome.surplus += Set(present).subtracting(needed.map(\.file)).count
            outcome.faults += try await store.faults(in: needed)
            progress(Double(index + 1) / Double(Shelf.all.count))
        }
        if outcome.surplus > 0, try await store.read({ try $0.isUnused() }) {
            outcome.faults.append(
                "database: it is empty, but there are files. Restore a backup, or finish “trigpoint migrate”")
        }
        return outcome
    }

    /// Writers wait while each project is counted.
    public func rebuildCounts() async throws {
        for key in try await store.read({ try $0.projectKeys() }) {
            try await store.write { db, now in try db.wholeProject(key).map { try db.recount($0, at: now) } }
            try await store.write { db, now in
                try db.wholeProject(key).map { try db.repairContradictions(in: $0, at: now) }
            }
        }
    }

    /// Makes every preview and thumbnail again. The faults are the originals of which none could be made.
    public func rebuildPreviews(
        imagingWorkerCommand: [String], progress: UpkeepOutcome.Progress = { _ in }
    ) async throws -> UpkeepOutcome {
        try await store.confirmPairing()
        let renderer = Renderer(store: store, workers: ImagingWorkers(command: imagingWorkerCommand))
        var outcome = UpkeepOutcome()
        for (index, shelf) in Shelf.all.enumerated() {
            let photos = try await store.read { db in
                try shelf.needed(by: db).compactMap(\.hash).filter {
                    try db.exists("SELECT 1 FROM originals WHERE sha256 = \($0)")
                }
            }
            outcome.files += photos.count
            outcome.faults += try await photos.mapConcurrently { [store] hash -> String? in
                // The pictures of a lost original are all that is left of it.
                if let fault = try await store.files.fault(in: NeededFile(file: .original(hash), hash: hash)) {
                    return "no new preview: \(StoredFile.original(hash)) is \(fault.rawValue)"
                }
                do { try await renderer.renderAfresh(hash) } catch let error as ImagingError
                    where error.blamesThePicture
                {
                    return "no preview: \(StoredFile.original(hash)): \(error)"
                }
                return nil
            }.compactMap(\.self)
            progress(Double(index + 1) / Double(Shelf.all.count))
        }
        await renderer.stop()
        return outcome
    }
}

extension Store {
    func faults(in needed: [NeededFile]) async throws -> [String] {
        let failures = try await needed.mapConcurrently { file in try await files.fault(in: file).map { (file, $0) } }
            .compactMap(\.self)
        return failures.isEmpty ? [] : try await read { try $0.describe(failures) }
    }
}
