import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// Lists the reports that await review, oldest first.
package struct WorkLists: Sendable {
    let store: Store
    let cache: BlockCache

    package func workList(of slug: String, job id: SiteJob.ID? = nil, _ page: PageRequest, as caller: Caller)
        async throws -> WorkList
    {
        try await store.read { db in
            let access = try db.projects.find(slug, for: caller, needing: .reviewer)
            guard let status = access.project.settings.waitingStatus else { throw Problem.notReviewed }
            let statuses = try access.storedNames(ofStatuses: [status])
            let job = try id.map { try db.siteJobs.find($0, in: access).key }
            let matches: SQL = "\(access.listedReports) AND \(ReportCondition.hasStatus(statuses)) AND task_key IS NULL"
            let isWaiting: SQL = job.map { "job_key = \($0) AND \(unindexed: "(\(matches))")" } ?? matches
            let waiting = ReportScan(
                ReportGroup(project: access.key, members: .all),
                where: .all([access.isListed, .flag(.answersNoTask), .hasStatus(statuses)]), inside: nil,
                roundedTo: nil, cache, db)
            let isAfterCursor: SQL? = try page.cursorNumbers(count: 2).map {
                "(created_at, key) > (\($0[0]), \($0[1]))"
            }
            let found = try db.rows(
                """
                SELECT created_at, key FROM reports WHERE \(isWaiting) AND \(isAfterCursor ?? "TRUE")
                ORDER BY created_at, key LIMIT \(page.rowsToFetch)
                """
            ) { row in try (time: row["created_at", as: Int64.self], key: row["key", as: Int64.self]) }
            let (rows, next) = try db.reports.fit(page, to: found.map { ReportKey($0.key) }).trimToPage(found) {
                PageRequest.cursor(of: $0.time, $0.key)
            }
            return WorkList(
                count: try job == nil
                    ? waiting.count() : db.count("SELECT 1 FROM reports WHERE \(isWaiting)", upTo: .max),
                items: try db.reports.list(withKeys: rows.map { ReportKey($0.key) }, in: access), nextCursor: next)
        }
    }
}
