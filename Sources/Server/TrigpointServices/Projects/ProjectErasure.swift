import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// Permanently erases projects.
package struct ProjectErasure: Sendable {
    /// The `deleted_at` value that marks a project as being erased. Such a project cannot be restored.
    static let erasingMarker = Timestamp(milliseconds: 0)

    let store: Store

    package init(store: Store) {
        self.store = store
    }

    /// Erases the projects whose time for restoring has run out, and finishes interrupted erasures.
    package func eraseExpired(at now: Timestamp) async throws {
        let isDue: SQL = "deleted_at BETWEEN \(Self.erasingMarker) AND \(now + .days(-ProjectDeletion.retentionDays))"
        try await store.write { db, now in try db.projects.beginErasing(projectsWhere: isDue, at: now) }
        try await eraseMarked()
    }

    package func eraseMarked() async throws {
        let ids = try await store.read { try $0.longWrites.ids(where: "kind = \(RunningChange.Kind.eraseProject)") }
        for id in ids { try await LongWrites(store: store).finish(id) }
    }
}

extension SQL {
    /// A condition on `projects` for those that are neither being erased nor arriving from an archive.
    package static let isWholeProject: SQL = "COALESCE(projects.deleted_at, 1) > \(ProjectErasure.erasingMarker)"
}

extension ProjectQueries {
    /// Starts to erase projects, and drops their other long writes.
    package func beginErasing(projectsWhere condition: SQL, at now: Timestamp) throws {
        let keys: [ProjectKey] = try db.values(
            "UPDATE projects SET deleted_at = \(ProjectErasure.erasingMarker), pending = NULL WHERE \(condition) RETURNING key"
        )
        for key in keys {
            try db.run("DELETE FROM long_writes WHERE project_key = \(key)")
            try db.longWrites.begin(.eraseProject, EraseProject(project: key), inProject: key, by: nil, at: now)
        }
    }
}

/// Deletes every row of a project. None may be left: SQLite reuses the project's key, so a new project would inherit
/// it.
struct EraseProject: LongWrite {
    let project: ProjectKey

    func step(_ batch: inout WriteBatch) throws -> Bool {
        let db = batch.db
        // SQLite would reuse the keys of deleted reports, and such a change tells the older reports by their keys.
        if let change = try db.longWrites.ids(where: "kind = \(RunningChange.Kind.changeStatuses)").first {
            try batch.advance(change)
            return true
        }
        batch.noteErasure()
        try db.imports.delete(where: "project_key = \(project)", at: batch.now)
        try db.layers.delete(where: "project_key = \(project)", at: batch.now)
        let someJobs: SQL = """
            job_key IN (SELECT job_key FROM job_documents JOIN site_jobs ON key = job_key
                WHERE project_key = \(project) LIMIT \(batch.size(32)))
            """
        if try db.documents.erase(from: "job_documents", where: someJobs, inProject: project, at: batch.now) != [] {
            return true
        }
        var rowsLeft = batch.size(1024)
        for table in Table.all.reversed() {
            if table.name.text == "reports" {
                if try deleteSomeReports(&batch) { return true }
                continue
            }
            switch table.project {
            case .delete, .deleteWith:
                let rows = table.firstRows(rowsLeft, where: table.rows(ofProject: project))
                rowsLeft -= try db.run("DELETE FROM \(table.name) WHERE \(rows)")
            case .unaffected, .deleteWithReport, .deleteWithPhoto: break
            }
            // The write must end with the project's row, because its key is free from then on.
            if table.name.text == "projects" { break }
            if rowsLeft == 0 { return true }
        }
        try db.accountErasure.dropUnusedNames()
        try db.bin.finishErasing(inProject: project, at: batch.now)
        return false
    }

    func countRemaining(_ db: Connection) throws -> Int {
        try db.count("SELECT 1 FROM reports WHERE project_key = \(project)", upTo: .max)
    }

    private func deleteSomeReports(_ batch: inout WriteBatch) throws -> Bool {
        let db = batch.db
        let found: [ReportKey] = try db.values(
            "SELECT key FROM reports WHERE project_key = \(project) ORDER BY cell LIMIT \(batch.size(32))")
        guard !found.isEmpty else { return false }
        let keys: SQL = "\(list: found)"
        let files = try db.bin.files(ofReports: keys)
        try db.run("UPDATE tasks SET subject_key = NULL WHERE subject_key IS NOT NULL AND subject_key IN \(keys)")
        try db.reportWriter.delete(found)
        batch.noteErasure(
            leavingUnused: try Set(files.map(\.hash)).filter { try db.originals.discardIfUnused($0, at: batch.now) })
        batch.done += found.count
        return true
    }
}
