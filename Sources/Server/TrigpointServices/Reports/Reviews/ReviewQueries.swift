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

    /// Returns each report's latest review, unless that is a reopening or a decision that no longer stands.
    ///
    /// Internal notes are skipped for every caller, because reports are included in exports and webhooks.
    func lastReviews(ofReports keys: [ReportKey], in access: ProjectAccess) throws -> [ReportKey: Review] {
        let found = try storedReviews(
            where: """
                reviews.key IN (
                    SELECT MAX(key) FROM reviews
                    WHERE report_key IN \(list: keys) AND action <> \(Review.Action.internalNote) GROUP BY report_key)
                AND action <> \(Review.Action.reopen) AND (given_status IS NULL OR given_status = reports.status)
                """, in: access, limit: keys.count)
        return found.reduce(into: [:]) { $0[$1.reportKey] = $1.review }
    }

    func list(of report: Report.ID, in access: ProjectAccess, _ page: PageRequest) throws -> Page<Review> {
        let isBelowCursor = try page.isBelowCursor("reviews.key")
        let isVisible: SQL = access.grants(.reviewer) ? "TRUE" : "action <> \(Review.Action.internalNote)"
        let found = try storedReviews(
            where: "\(access.readableReports) AND reports.id = \(report) AND \(isVisible) AND \(isBelowCursor)",
            in: access, limit: page.rowsToFetch)
        return page.fitting(found.map(\.review.text.utf8.count)).page(of: found, key: \.key, item: \.review)
    }

    func find(_ id: Review.ID, of report: Report.ID, in access: ProjectAccess) throws -> Review? {
        try storedReviews(
            where: "\(access.readableReports) AND reports.id = \(report) AND reviews.id = \(id)", in: access, limit: 1
        ).first?.review
    }

    /// Inserts a review. Returns false if a repeat of the same request has already stored it.
    func insert(_ review: NewReview, of report: Report.ID, in access: ProjectAccess, at now: Timestamp) throws -> Bool {
        try db.run(
            """
            INSERT INTO reviews (report_key, id, action, text, given_status, reviewer_id, created_at)
            VALUES ((SELECT key FROM reports WHERE project_key = \(access.key) AND id = \(report)), \(review.id),
                \(review.action), \(review.text), \(review.status), \(access.user?.id), \(now))
            ON CONFLICT DO NOTHING
            """) == 1
    }

    /// Returns the reviews that meet a condition, newest first.
    private func storedReviews(where condition: SQL, in access: ProjectAccess, limit: Int) throws -> [StoredReview] {
        try db.rows(
            """
            SELECT reviews.key, report_key, reviews.id, action, text, users.id AS reviewer_id,
                \(access.pending.shownUserName) AS reviewer_name, \(access.realName()) AS reviewer_real_name,
                reviews.created_at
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
        (key, reportKey) = try (row["key"], row["report_key"])
        review = try Review(
            id: row["id"], action: row["action"], text: row["text"],
            reviewer: row.person("reviewer_id", "reviewer_name", "reviewer_real_name"), at: row["created_at"])
    }
}
