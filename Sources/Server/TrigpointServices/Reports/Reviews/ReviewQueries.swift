import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

extension Connection {
    var reviews: ReviewQueries { ReviewQueries(db: self) }
}

/// The queries for reviews.
struct ReviewQueries {
    let db: Connection

    func workList(in access: ProjectAccess, _ page: PageRequest) throws -> WorkList {
        guard let status = access.project.settings.waitingStatus else { throw Problem.notReviewed }
        let waits: SQL = "\(access.listedReports) AND status = \(status) AND task_key IS NULL"
        let isAfterCursor: SQL? = try page.cursorNumbers(count: 2).map { "(created_at, key) > (\($0[0]), \($0[1]))" }
        let found = try db.rows(
            """
            SELECT created_at, key FROM reports WHERE \(waits) AND \(isAfterCursor ?? "TRUE")
            ORDER BY created_at, key LIMIT \(page.rowsToFetch)
            """
        ) { row in try (time: row.next(Int64.self), key: row.next(Int64.self)) }
        let (places, next) = page.cut(found) { PageRequest.cursor(of: $0.time, $0.key) }
        // The keys were found under the access's condition. Repeating it would lure the planner to an index scan.
        let newestFirst = try db.reports.list(
            where: "reports.key IN \(list: places.map(\.key))", in: access, PageRequest(limit: page.limit))
        return WorkList(
            count: try db.value("SELECT COUNT(*) FROM reports WHERE \(waits)") ?? 0,
            items: newestFirst.features.reversed(), nextCursor: next)
    }

    /// What each report's author was last told, unless that is a decision that no longer stands, or a reopening.
    ///
    /// It is never an internal note, whoever asks, because reports are passed on in exports and webhooks.
    func lastReviews(ofReports keys: [ReportKey]) throws -> [ReportKey: Review] {
        let found = try storedReviews(
            where: """
                reviews.key IN (
                    SELECT MAX(key) FROM reviews
                    WHERE report_key IN \(list: keys) AND action <> \(Review.Action.internalNote) GROUP BY report_key)
                AND action <> \(Review.Action.reopen) AND (given_status IS NULL OR given_status = reports.status)
                """, limit: keys.count)
        return found.reduce(into: [:]) { $0[$1.reportKey] = $1.review }
    }

    func list(of report: Report.ID, in access: ProjectAccess, _ page: PageRequest) throws -> Page<Review> {
        let isBelowCursor = try page.isBelowCursor("reviews.key")
        let isVisible: SQL = access.grants(.reviewer) ? "TRUE" : "action <> \(Review.Action.internalNote)"
        let found = try storedReviews(
            where: "\(access.readableReports) AND reports.id = \(report) AND \(isVisible) AND \(isBelowCursor)",
            limit: page.rowsToFetch)
        return page.page(of: found, key: \.key, item: \.review)
    }

    func find(_ id: Review.ID, of report: Report.ID, in access: ProjectAccess) throws -> Review? {
        try storedReviews(
            where: "\(access.readableReports) AND reports.id = \(report) AND reviews.id = \(id)", limit: 1
        ).first?.review
    }

    /// False when a repeat of the same request got there first.
    func insert(_ review: NewReview, of report: Report.ID, in access: ProjectAccess, at now: Timestamp) throws -> Bool {
        try db.run(
            """
            INSERT INTO reviews (report_key, id, action, text, given_status, reviewer_id, created_at)
            VALUES ((SELECT key FROM reports WHERE project_key = \(access.key) AND id = \(report)), \(review.id),
                \(review.action), \(review.text), \(review.status), \(access.user?.id), \(now))
            ON CONFLICT DO NOTHING
            """) == 1
    }

    /// Newest first.
    private func storedReviews(where condition: SQL, limit: Int) throws -> [StoredReview] {
        try db.rows(
            """
            SELECT reviews.key, report_key, reviews.id, action, text, users.id, users.name, reviews.created_at
            FROM reviews JOIN reports ON reports.key = report_key LEFT JOIN users ON users.id = reviewer_id
            WHERE \(condition) ORDER BY reviews.key DESC LIMIT \(limit)
            """)
    }
}

private struct StoredReview: RowDecodable {
    let key: Int64
    let reportKey: ReportKey
    let review: Review

    init(row: inout Row) throws {
        (key, reportKey) = try (row.next(), row.next())
        review = try Review(
            id: row.next(), action: row.next(), text: row.next(), reviewer: row.nextPerson(), at: row.next())
    }
}
