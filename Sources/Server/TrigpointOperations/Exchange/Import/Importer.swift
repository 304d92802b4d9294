import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointServices
import TrigpointStore

struct RunImport: Job {
    static let kind = "run_import"
    /// The job is retried only if the server died. The import's own errors are recorded in its outcome.
    static let maxAttempts = 3
    let id: ReportImport.ID
    /// It stays the same if the job is retried, so that the whole run can be undone.
    var run: ImportRun.ID?
}

/// Runs an import: reads the whole file, and then stores its rows in batches so that others can write in between.
struct Importer: Sendable {
    /// Imports of up to this many reports are searchable as soon as they end. Larger ones are indexed in the
    /// background, and searches are refused until then.
    static let maxIndexedAtOnce = 20_000

    let store: Store
    let towns: Gazetteer
    let log: Log

    func perform(_ job: RunImport) async throws {
        guard let stored = try await store.read({ try $0.imports.find(job.id) }), stored.outcome.isRunning else {
            return
        }
        var run = RunningImport(
            importer: self, stored: stored, runID: job.run ?? ImportRun.ID(),
            outcome: ReportImport(id: job.id, state: .reading, options: stored.outcome.options))
        do {
            try await run.perform()
            (run.outcome.state, run.outcome.progress) = (.done, 1)
        } catch {
            if Task.isCancelled { throw error }
            let problem = Problem(for: error)
            if problem.status >= 500 { log.error("import \(job.id): \(error)") }
            (run.outcome.state, run.outcome.failure) = (.failed, problem.detail)
            run.outcome.needs = problem.field == FileSource.partName ? nil : problem.field
        }
        try await store.write { [run] db, now in
            var outcome = run.outcome
            if try db.importRuns.finish(run.runID, inProject: stored.projectKey) { outcome.run = run.runID }
            try db.imports.save(outcome)
            try db.jobs.runAllNow(IndexReports.self, at: now)
            guard outcome.options.isDryRun != true, outcome.added > 0,
                let whole = try db.projects.systemAccess(stored.projectKey)
            else { return }
            try db.events.emit(
                .reportsImported, in: whole.asSystem(onBehalfOf: db.users.find(where: "id = \(stored.userID)")),
                at: now,
                details: [String(outcome.added)])
        }
    }
}
