import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// Makes imported reports searchable.
package struct IndexReports: Job {
    package static let kind = "index_reports"
    /// So many hold up other writes for about a tenth of a second.
    private static let size = 2000

    let first, last: ReportKey

    /// - Parameter keys: In ascending order.
    package static func covering(_ keys: [ReportKey]) -> [IndexReports] {
        stride(from: 0, to: keys.count, by: size).map {
            IndexReports(first: keys[$0], last: keys[min($0 + size, keys.count) - 1])
        }
    }
}

extension Store {
    package func perform(_ job: IndexReports) async throws {
        // A report that has been edited since has been indexed by that.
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
            let done = Set(try db.rows(indexed) { try $0.next(ReportKey.self) })
            let fresh = entries.filter { !done.contains($0.key) }
            var values = Insertions()
            for entry in fresh { entry.addValues(to: &values) }
            try db.insert(values)
            try SubstringIndex.reports.add(fresh.map { ($0.key.number, $0.words) }, in: db)
        }
    }
}

extension SearchQueries {
    /// For whatever goes by words or values. Refuses while the index lacks some of the project's reports.
    package func requireIndexed(_ access: ProjectAccess) throws {
        let jobs = try db.rows("SELECT payload FROM jobs WHERE kind = \(IndexReports.kind) ORDER BY key DESC") {
            try $0.nextJSON(IndexReports.self)
        }
        for job in jobs {
            // A job's reports are all of one project. Its row outlasts its work, so the index itself is asked.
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
        "Imported reports are still being indexed, so a search or a filter would miss some. Try again in a minute.")
}
