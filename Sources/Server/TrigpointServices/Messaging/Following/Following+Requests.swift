import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

// An owner answers a request from someone who is known only by their e-mail address.
extension Following {
    /// Returns the reports whose news an address gets, each with whether that person sent it.
    package func reports(followedAt email: String, in slug: String, as caller: Caller) async throws -> [(
        report: Report, isOwn: Bool
    )] {
        try await store.read { db in
            let access = try db.projects.find(slug, for: caller, needing: .owner)
            let found: [(key: ReportKey, isOwn: Bool)] = try db.rows(
                """
                SELECT key, COALESCE(user_id = author_id, FALSE) AS is_own FROM followers CROSS JOIN reports
                WHERE key = report_key AND \(Self.has(email)) AND \(unindexed: "(\(access.readableReports))")
                ORDER BY key DESC LIMIT \(ReportSelection.maxCount)
                """
            ) { try ($0["key"], $0["is_own"]) }
            return try zip(db.reports.listWithoutFields(withKeys: found.map(\.key), in: access), found).map {
                ($0, $1.isOwn)
            }
        }
    }

    /// Erases an address from all of a project's reports.
    package func eraseAddress(_ email: String, in slug: String, as caller: Caller) async throws {
        try await store.write { db, _ in
            let key = try db.projects.find(slug, for: caller, needing: .owner).key
            try db.run(
                "DELETE FROM followers WHERE \(Self.has(email)) AND (SELECT project_key FROM reports WHERE key = report_key) = \(key)"
            )
        }
    }

    private static func has(_ email: String) throws -> SQL {
        "lower(email) = \(try email.validLine("email", maxLength: 254, required: true).lowercased())"
    }
}
