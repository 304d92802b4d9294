import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointServices
import TrigpointStore

struct UndoImport: Job {
    static let kind = "undo_import"

    let project: ProjectKey
    let run: ImportRun.ID
    /// Who asked for it.
    let user: User.ID
}

extension Importer {
    /// Takes a run's changes back and moves its reports to the bin, in batches so that others can write in between.
    func undo(_ job: UndoImport) async throws {
        let size = 16
        while try await step(
            job,
            { db, run, access, now in
                try db.importedReports.undoChanges(of: run, limit: size, in: access, towns: towns, at: now)
            }) == size
        {}

        var (start, kept) = (ReportKey(0), 0)
        while let batch = try await step(
            job,
            { [start] db, run, access, now in
                try db.importedReports.binReports(of: run, after: start, limit: size, in: access, at: now)
            }), let last = batch.last
        {
            (start, kept) = (last, kept + batch.kept)
        }

        try await step(job) { [kept] db, run, access, now in
            try db.run("UPDATE import_runs SET state = \(ImportRun.State.undone), kept = \(kept) WHERE key = \(run)")
            try db.events.emit(.importUndone, in: access, at: now)
        }
    }

    /// Runs one transaction of the job. Returns nil if the run has been undone already, or its project has gone.
    private func step<Value: Sendable>(
        _ job: UndoImport,
        _ body: @escaping @Sendable (Connection, ImportRunKey, ProjectAccess, Timestamp) throws -> Value
    ) async throws -> Value? {
        try Task.checkCancellation()
        return try await store.writeThenPause { db, now in
            let run: ImportRunKey? = try db.value(
                "SELECT key FROM import_runs WHERE project_key = \(job.project) AND id = \(job.run) AND state = \(ImportRun.State.undoing)"
            )
            guard let run, let access = try db.projects.systemAccess(job.project) else { return nil }
            try access.requireCurrentStatuses()
            return try body(db, run, access.asSystem(onBehalfOf: db.users.find(where: "id = \(job.user)")), now)
        }
    }
}
