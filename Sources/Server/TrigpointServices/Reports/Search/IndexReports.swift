import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// A job that adds imported reports to the search index.
package struct IndexReports: Job {
    package static let kind = "index_reports"
    /// Reports indexed per job. A job blocks other writers for about a tenth of a second.
    private static let size = 2000

    let first, last: ReportKey

    /// Returns the jobs that index the given reports. The keys must be in ascending order.
    package static func covering(_ keys: [ReportKey]) -> [IndexReports] {
        stride(from: 0, to: keys.count, by: size).map {
            IndexReports(first: keys[$0], last: keys[min($0 + size, keys.count) - 1])
        }
    }
}

extension Store {
    package func perform(_ job: IndexReports) async throws {
        // Skip reports that have been edited since the import, because an edit indexes them.
        let indexed: SQL = "SELECT key FROM report_texts WHERE key BETWEEN \(job.first) AND \(job.last)"
        let entries = try await read { db in
            try db.rows(
                """
                SELECT \(IndexEntry.columns) FROM reports
                WHERE key BETWEEN \(job.first) AND \(job.last) AND key NOT IN (\(indexed)) ORDER BY key
                """
            ) { try IndexEntry(row: &$0, db) }
        }
        guard !entries.isEmpty else { return }
        try await write { db, _ in
            let done = Set(try db.values(indexed, as: ReportKey.self))
            try db.search.add(entries.filter { !done.contains($0.key) })
        }
    }
}

extension SearchQueries {
    /// Throws while imported reports of the project are not yet indexed. Call it before a search by words or values.
    package func requireIndexed(_ access: ProjectAccess) throws {
        let jobs = try db.rows("SELECT payload FROM jobs WHERE kind = \(IndexReports.kind) ORDER BY key DESC") {
            try $0.json("payload", as: IndexReports.self)
        }
        for job in jobs {
            // A job's reports are all in one project. Its row can remain after its work is done, so check the index.
            guard
                try db.value("SELECT project_key FROM reports WHERE key = \(job.first)", as: ProjectKey.self)
                    == access.key
            else { continue }
            let missing: SQL = """
                SELECT 1 FROM reports WHERE key BETWEEN \(job.first) AND \(job.last)
                    AND NOT EXISTS (SELECT 1 FROM report_texts WHERE report_texts.key = reports.key)
                """
            if try db.exists(missing) { throw Problem.indexing }
        }
    }
}

extension Problem {
    static let indexing = Problem(
        503, .indexing, "Still indexing",
        "Imported reports are still being indexed, so a search or a filter would miss some. Try again in a minute."
    ).because("still_indexing")
}
