import Database
import TrigpointAPI

struct RemoveImportedFile: Job {
    static let kind = "remove_imported_file"

    let id: ReportImport.ID
}

extension Store {
    func perform(_ job: RemoveImportedFile) async throws { try await files.remove(.imported(job.id)) }
}

extension ErasedReports {
    /// A condition on `imports` for the finished ones whose file may hold one of the reports.
    ///
    /// Nothing records which file a report came from, so it takes all that were run before an imported one was erased.
    var imports: SQL {
        let hasEnded = [ReportImport.State.done, .failed].map { SQL.column("outcome", contains: #""state":"\#($0)""#) }
        return """
            project_key = \(project) AND \(SQL.any(hasEnded)) AND expires_at - \(Imports.lifetime.components.seconds * 1000) <= (
                SELECT MAX(erased_at) FROM reports WHERE key IN \(keys) AND author_id IS NULL)
            """
    }
}

extension Connection {
    func deleteImports(where condition: SQL, at now: Timestamp) throws {
        for id: ReportImport.ID in try rows("DELETE FROM imports WHERE \(condition) RETURNING id", { try $0.next() }) {
            try enqueue(RemoveImportedFile(id: id), at: now)
        }
    }
}
