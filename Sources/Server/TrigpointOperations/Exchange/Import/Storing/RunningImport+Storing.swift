import CGlibcExtras
import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointServices
import TrigpointStore

extension RunningImport {
    /// The number of batches between checkpoints of the write-ahead log, which by then holds about 300 MB.
    private static let batchesPerCheckpoint = 6
    private static let maxListedChanges = 20

    private var isDryRun: Bool { outcome.options.isDryRun == true }

    /// Stores the staged rows in batches, preparing the next batch while one is stored.
    mutating func write(_ staged: StagedFile, _ context: ImportContext) async throws {
        let count = staged.count
        @Sendable func batch(at start: Int, after repeats: ImportBatch.Repeats) async throws -> ImportBatch {
            try await staged.stage.rows(start..<start + ImportBatch.size) { ImportBatch($0, after: repeats, context) }
        }
        outcome.known = staged.ownCount
        var next = try await batch(at: 0, after: ImportBatch.Repeats())
        for start in stride(from: 0, to: count, by: ImportBatch.size) {
            let (present, end) = (next, min(start + ImportBatch.size, count))
            async let following = batch(at: end, after: present.repeats)
            if isDryRun {
                let new = try await store.read { try present.countNew($0) }
                (outcome.added, outcome.awaitedPhotos) = (
                    outcome.added + new.reports, outcome.awaitedPhotos + new.photos
                )
            } else if present.hasNewRows {
                if (start / ImportBatch.size).isMultiple(of: Self.batchesPerCheckpoint) { await store.checkpoint() }
                outcome.added += try await insert(present, indexesAtOnce: count <= Importer.maxIndexedAtOnce)
            }
            for first in stride(from: 0, to: present.revisits.count, by: RowUpdate.batchSize) {
                try await update(present.revisits[first...].prefix(RowUpdate.batchSize), each: staged.noun)
            }
            outcome.known = staged.ownCount + end - outcome.added - outcome.changed
            // Inserting saves the progress with each batch, because a separate write would wait for a checkpoint.
            try await reportProgress(
                Self.readingShare + (1 - Self.readingShare) * Double(end) / Double(count),
                saving: isDryRun || !present.hasNewRows)
            next = try await following
            // Return free memory to the system, or each thread's heap would stay at its peak size.
            malloc_trim(0)
        }
        if !isDryRun { await store.checkpoint(shrinking: true) }
    }

    private func insert(_ batch: ImportBatch, indexesAtOnce: Bool) async throws -> Int {
        let (count, jobs) = try await store.writeInBulk { [stored, outcome, runID] db, now in
            try db.imports.save(outcome)
            let access = try stored.access(db)
            let run = try db.importRuns.begin(runID, in: access, at: now)
            let keys = try batch.insert(run: run, in: access, db)
            try db.importRuns.count(added: keys.count, in: run)
            let jobs = IndexReports.covering(keys)
            // Delay indexing, which would slow the import. The jobs are made due when the import ends.
            for job in jobs { try db.jobs.enqueue(job, lane: IndexReports.kind, at: now + .minutes(5)) }
            return (keys.count, jobs)
        }
        for job in jobs where indexesAtOnce { try await store.perform(job) }
        return count
    }

    private mutating func update(_ rows: ArraySlice<RowUpdate>, each noun: String) async throws {
        let (stored, runID, now) = (stored, runID, store.clock())
        let effects =
            if isDryRun {
                try await store.read { db in
                    let access = try stored.access(db)
                    return try rows.map { try $0.apply(run: nil, in: access, db, at: now) }
                }
            } else {
                try await store.write { db, now in
                    let access = try stored.access(db)
                    let run = try db.importRuns.begin(runID, in: access, at: now)
                    let effects = try rows.map { try $0.apply(run: run, in: access, db, at: now) }
                    try db.importRuns.count(changed: effects.count { !$0.names.isEmpty }, in: run)
                    return effects
                }
            }
        for effect in effects.sorted(by: { $0.number < $1.number }) {
            if isDryRun { outcome.awaitedPhotos += effect.awaitedPhotos }
            guard !effect.names.isEmpty else { continue }
            outcome.changed += 1
            guard outcome.changes.count < Self.maxListedChanges else { continue }
            outcome.changes.append("\(noun) \(effect.number): \(effect.names.joined(separator: ", "))")
        }
        try Task.checkCancellation()
    }
}
