import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

// An owner answers a request from someone who is known only by their e-mail address.
extension Following {
    /// What is held about someone on one report, besides the report itself.
    package struct Holding: Sendable {
        package let report: Report
        package let isOwn: Bool
        package let messages: [ReportUpdate]
        package let notes: [Review]
        package let acceptedTerms: Int?
    }

    /// Returns the reports whose news an address gets, and those that have it as a value, as imported ones may.
    package func reports(followedAt email: String, in slug: String, as caller: Caller) async throws -> [Holding] {
        try await store.read { db in
            let access = try db.projects.find(slug, for: caller, needing: .owner)
            var found: [(key: ReportKey, isOwn: Bool)] = try db.rows(
                """
                SELECT key, COALESCE(user_id = author_id, FALSE) AS is_own FROM followers CROSS JOIN reports
                WHERE key = report_key AND \(Self.has(email)) AND \(unindexed: "(\(access.readableReports))")
                ORDER BY key DESC LIMIT \(ReportSelection.maxCount)
                """
            ) { try ($0["key"], $0["is_own"]) }
            let address = email.asLine(maxLength: 254).searchKey
            let withValue: [ReportKey] = try db.values(
                """
                SELECT key FROM reports WHERE \(unindexed: "(\(access.readableReports))") AND key IN (
                    SELECT report_key FROM report_values WHERE project_key = \(access.key) AND text = \(address))
                ORDER BY key DESC LIMIT \(ReportSelection.maxCount - found.count)
                """)
            found += withValue.filter { key in !found.contains { $0.key == key } }.map { ($0, true) }
            return try zip(db.reports.listWithoutFields(withKeys: found.map(\.key), in: access), found).map {
                report, row in
                guard row.isOwn else {
                    return Holding(report: report, isOwn: false, messages: [], notes: [], acceptedTerms: nil)
                }
                let versions: [Int] = try db.values(
                    "SELECT version FROM acceptances WHERE project_key = \(access.key) AND user_id = \(report.authorID)"
                )
                return try Holding(
                    report: report, isOwn: true,
                    messages: db.updates.list(of: db.reports.record(report.id, in: access), in: access).filter {
                        !$0.isPublic
                    },
                    notes: db.reviews.list(of: report.id, in: access, PageRequest()).items.filter { !$0.text.isEmpty },
                    acceptedTerms: versions.max())
            }
        }
    }

    /// Erases an address from all of a project's reports.
    package func eraseAddress(_ email: String, in slug: String, as caller: Caller) async throws {
        try await store.write { db, now in
            let access = try db.projects.find(slug, for: caller, needing: .owner)
            try db.run(
                "DELETE FROM followers WHERE \(Self.has(email)) AND (SELECT project_key FROM reports WHERE key = report_key) = \(access.key)"
            )
            try db.events.emit(.addressErased, in: access, at: now)
        }
    }

    private static func has(_ email: String) throws -> SQL {
        "lower(email) = \(try email.validLine("email", maxLength: 254, required: true).lowercased())"
    }
}
