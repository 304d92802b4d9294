import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

extension Connection {
    package var integrity: IntegrityQueries { IntegrityQueries(db: self) }
}

/// The queries that find and repair inconsistencies in a store, such as a cached count that is wrong.
package struct IntegrityQueries {
    let db: Connection

    private static let storedBytes: SQL = """
        (SELECT COALESCE(SUM(byte_count), 0) FROM reports JOIN photos ON report_key = reports.key
            JOIN originals ON originals.sha256 = photos.sha256 WHERE project_key = projects.key)
        + (SELECT COALESCE(SUM(byte_count), 0) FROM voice_notes JOIN reports ON report_key = reports.key
            WHERE project_key = projects.key)
        + (SELECT COALESCE(SUM(byte_count), 0) FROM report_documents JOIN reports ON report_key = reports.key
            WHERE project_key = projects.key)
        + (SELECT COALESCE(SUM(byte_count), 0) FROM videos JOIN photos ON photos.id = photo_id
            JOIN reports ON report_key = reports.key WHERE project_key = projects.key)
        + (SELECT COALESCE(SUM(byte_count), 0) FROM job_documents JOIN site_jobs ON job_key = site_jobs.key
            WHERE project_key = projects.key)
        """

    package func projectKeys() throws -> [ProjectKey] { try db.values("SELECT key FROM projects ORDER BY slug") }

    package func wrongCounts() throws -> [String] {
        try db.projects.systemAccessToAll(where: .isWholeProject).flatMap {
            access in
            func any(_ condition: SQL) throws -> Bool {
                try db.exists("SELECT 1 FROM reports WHERE project_key = \(access.key) AND \(condition)")
            }
            let isWrong: KeyValuePairs = try [
                "the map": !MapIndex.all(of: access).allSatisfy { try $0.matchesRecount(in: db) },
                "the votes": any(ReportWriter.hasWrongVotes),
                "the comments": any(ReportWriter.hasWrongComments),
                "the sightings": any(ReportWriter.hasWrongSightings),
                "the storage": db.exists(
                    "SELECT 1 FROM projects WHERE key = \(access.key) AND stored_bytes <> \(Self.storedBytes)"),
            ]
            return isWrong.filter(\.value).map { "wrong count: \($0.key) of \(access.project.slug)" }
        }
    }

    package func erasureLeftovers() throws -> [String] {
        try db.projects.systemAccessToAll(where: "TRUE").filter {
            try db.catalogue.hasLeftovers(of: ErasedReports(allInProject: $0.key))
        }
        .map { "not fully erased: some reports of \($0.project.slug)" }
    }

    package func recount(_ access: ProjectAccess, at now: Timestamp) throws {
        try db.run("DELETE FROM task_counts WHERE project_key = \(access.key)")
        try db.run(
            """
            INSERT INTO task_counts (project_key, state, total)
            SELECT project_key, state, COUNT(*) FROM tasks WHERE project_key = \(access.key) GROUP BY project_key, state
            """)
        try db.run("UPDATE projects SET stored_bytes = \(Self.storedBytes) WHERE key = \(access.key)")
        try db.catalogue.removeLeftovers(of: ErasedReports(allInProject: access.key), at: now)
        try db.bin.finishErasing(inProject: access.key, at: now)
        try db.reportWriter.recount(in: access, at: now)
        try db.reportWriter.rebuildIndexes(in: access)
    }
}
