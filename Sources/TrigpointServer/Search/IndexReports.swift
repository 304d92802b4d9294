import Database
import TrigpointAPI

/// Makes imported reports searchable.
struct IndexReports: Job {
    static let kind = "index_reports"
    /// So many hold up other writes for about a tenth of a second.
    private static let size = 2000

    let first, last: Int64

    /// - Parameter keys: In ascending order.
    static func covering(_ keys: [Int64]) -> [IndexReports] {
        stride(from: 0, to: keys.count, by: size).map {
            IndexReports(first: keys[$0], last: keys[min($0 + size, keys.count) - 1])
        }
    }
}

extension Store {
    func perform(_ job: IndexReports) async throws {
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
            let done = Set(try db.rows(indexed) { try $0.next(Int64.self) })
            let fresh = entries.filter { !done.contains($0.key) }
            var values = Insertions()
            for entry in fresh { entry.addValues(to: &values) }
            try db.insert(values)
            try SubstringIndex.reports.add(fresh.map { ($0.key, $0.words) }, in: db)
        }
    }
}
