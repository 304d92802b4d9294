import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

struct RemoveImportedFile: Job {
    static let kind = "remove_imported_file"

    let id: ReportImport.ID
}

extension ReportImport {
    /// How long an import and its file are kept.
    package static let lifetime = Duration.days(1)
}

extension Store {
    func perform(_ job: RemoveImportedFile) async throws { try await files.remove(.imported(job.id)) }
}

extension ErasedReports {
    /// A condition on `imports` that matches the finished imports whose file may hold one of the reports.
    ///
    /// A report's source file is not recorded, so this matches every import from before an imported report was erased.
    var imports: SQL {
        let hasEnded = [ReportImport.State.done, .failed].map { SQL.column("outcome", contains: #""state":"\#($0)""#) }
        return """
            project_key = \(project) AND \(SQL.any(hasEnded)) AND expires_at - \(ReportImport.lifetime.components.seconds * 1000) <= (
                SELECT MAX(erased_at) FROM reports WHERE key IN \(keys) AND author_id IS NULL)
            """
    }
}

extension Connection {
    package var imports: ImportQueries { ImportQueries(db: self) }
}

/// The queries for imports.
package struct ImportQueries {
    package let db: Connection

    /// Whether an import is being run or undone.
    func isAnyRunning(inProject key: ProjectKey) throws -> Bool {
        let isRunning = ReportImport.runningStates.map { SQL.column("outcome", contains: #""state":"\#($0)""#) }
        return try db.exists(
            """
            SELECT 1 FROM imports WHERE project_key = \(key) AND \(SQL.any(isRunning))
            UNION ALL SELECT 1 FROM import_runs WHERE project_key = \(key) AND state = \(ImportRun.State.undoing)
            """)
    }

    func delete(where condition: SQL, at now: Timestamp) throws {
        for id: ReportImport.ID in try db.values("DELETE FROM imports WHERE \(condition) RETURNING id") {
            try db.jobs.enqueue(RemoveImportedFile(id: id), at: now)
        }
    }
}
