import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

// An owner answers a request from someone who is known only by their e-mail address.
extension Following {
    /// What is held about someone on one report, besides the report itself.
    package struct Holding: Sendable {
        package enum Tie: Sendable { case sent, follows, isMentioned }

        package let report: Report
        package let tie: Tie
        package var values: [Fact] = []
        package var messages: [ReportUpdate] = []
        package var notes: [Review] = []
        package var acceptedTerms: Int?
    }

    /// Returns the reports whose news an address gets, that have it as a value, as imported ones may, or that mention it.
    package func reports(followedAt email: String, in slug: String, as caller: Caller) async throws -> [Holding] {
        try await store.read { db in
            let access = try db.projects.find(slug, for: caller, needing: .owner)
            var found: [(key: ReportKey, tie: Holding.Tie)] = try db.rows(
                """
                SELECT key, COALESCE(user_id = author_id, FALSE) AS is_own FROM followers CROSS JOIN reports
                WHERE key = report_key AND \(Self.has(email)) AND \(unindexed: "(\(access.readableReports))")
                ORDER BY key DESC LIMIT \(ReportSelection.maxCount)
                """
            ) { try ($0["key"], $0["is_own", as: Bool.self] ? .sent : .follows) }
            let address = email.asLine(maxLength: 254).searchKey
            let withValue: [ReportKey] = try db.values(
                """
                SELECT key FROM reports WHERE \(unindexed: "(\(access.readableReports))") AND key IN (
                    SELECT report_key FROM report_values WHERE project_key = \(access.key) AND text = \(address))
                ORDER BY key DESC LIMIT \(ReportSelection.maxCount - found.count)
                """)
            found += withValue.filter { key in !found.contains { $0.key == key } }.map { ($0, .sent) }
            let mentions: [ReportKey] = try db.values(
                """
                SELECT key FROM reports WHERE \(db.search.condition(for: ReportFilter(search: address), in: access))
                LIMIT \(ReportSelection.maxCount - found.count)
                """)
            found += mentions.filter { key in !found.contains { $0.key == key } }.map { ($0, .isMentioned) }
            return try zip(db.reports.listWithoutFields(withKeys: found.map(\.key), in: access), found).map {
                report, row in
                guard row.tie == .sent else { return Holding(report: report, tie: row.tie) }
                let record = try db.reports.record(report.id, in: access)
                let versions: [Int] = try db.values(
                    "SELECT version FROM acceptances WHERE project_key = \(access.key) AND user_id = \(report.authorID)"
                )
                return try Holding(
                    report: report, tie: .sent,
                    values: record.fields.sorted { $0.key < $1.key }.compactMap {
                        Fact($0.key.asLabel, $0.value.description.asLine(maxLength: 1000))
                    },
                    messages: db.updates.list(of: record, in: access).filter {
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
