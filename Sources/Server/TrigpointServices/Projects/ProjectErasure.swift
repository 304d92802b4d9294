import Cryptography
import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// Permanently erases projects, in small transactions. An interrupted erasure resumes on the next run.
///
/// No row may be left behind: SQLite reuses the project's key, so a new project would inherit it.
package struct ProjectErasure: Sendable {
    /// The `deleted_at` value that marks a project as being erased. Such a project cannot be restored.
    static let erasingMarker = Timestamp(milliseconds: 0)
    private static let (reportsPerBatch, rowsPerBatch) = (200, 2000)

    let store: Store

    package init(store: Store) {
        self.store = store
    }

    /// Erases the projects whose time for restoring has run out, and finishes interrupted erasures.
    package func eraseExpired(at now: Timestamp) async throws {
        let isDue: SQL = "deleted_at <= \(now + .days(ProjectDeletion.retentionDays) * -1)"
        try await store.write { db, _ in try db.projects.beginErasing(projectsWhere: isDue) }
        try await eraseMarked()
    }

    package func eraseMarked() async throws {
        let keys: [ProjectKey] = try await store.read { db in
            try db.values("SELECT key FROM projects WHERE deleted_at = \(Self.erasingMarker)")
        }
        for key in keys { try await erase(key) }
    }

    private func erase(_ project: ProjectKey) async throws {
        var unused: [SHA256Digest] = []
        while let batch = try await store.write({ db, now in try eraseBatch(of: project, db, at: now) }) {
            try Task.checkCancellation()
            if unused.isEmpty { unused = batch }
        }
        await store.removeUnusedOriginals(unused)
    }

    /// Erases one batch of rows. Returns the originals that became unused, or nil once the project is gone.
    private func eraseBatch(of project: ProjectKey, _ db: Connection, at now: Timestamp) throws -> [SHA256Digest]? {
        // Check in every batch: another server may have finished, and a new project may have reused the key.
        guard try db.exists("SELECT 1 FROM projects WHERE key = \(project) AND deleted_at = \(Self.erasingMarker)")
        else {
            return nil
        }
        try db.imports.delete(where: "project_key = \(project)", at: now)
        var rowsLeft = Self.rowsPerBatch
        for table in Table.all.reversed() {
            if table.name.text == "reports" {
                if let unused = try eraseSomeReports(of: project, db, at: now) { return unused }
                continue
            }
            switch table.project {
            case .delete(_, let primaryKey), .deleteWith(_, _, _, let primaryKey):
                rowsLeft -= try db.run(
                    """
                    DELETE FROM \(table.name) WHERE (\(primaryKey)) IN (
                        SELECT \(primaryKey) FROM \(table.name) WHERE \(table.rows(ofProject: project)) LIMIT \(rowsLeft))
                    """)
            case .unaffected, .deleteWithReport, .deleteWithPhoto: break
            }
            if rowsLeft == 0 { return [] }
        }
        try db.accountErasure.dropUnusedNames()
        try db.jobs.enqueueUnlessWaiting(FinishErasure(project: project), at: now)
        return []
    }

    private func eraseSomeReports(of project: ProjectKey, _ db: Connection, at now: Timestamp) throws -> [SHA256Digest]?
    {
        let found: [ReportKey] = try db.values(
            "SELECT key FROM reports WHERE project_key = \(project) LIMIT \(Self.reportsPerBatch)"
        )
        guard !found.isEmpty else { return nil }
        let keys: SQL = "\(list: found)"
        let files = try db.bin.files(ofReports: keys)
        try db.run("UPDATE tasks SET subject_key = NULL WHERE subject_key IS NOT NULL AND subject_key IN \(keys)")
        try db.reportWriter.delete(found)
        return try Set(files.map(\.hash)).filter { try db.originals.discardIfUnused($0, at: now) }
    }
}

extension ProjectQueries {
    package func beginErasing(projectsWhere condition: SQL) throws {
        try db.run("UPDATE projects SET deleted_at = \(ProjectErasure.erasingMarker) WHERE \(condition)")
    }
}
