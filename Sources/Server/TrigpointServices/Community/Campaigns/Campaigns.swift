import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// Lists a project's top-voted posts, for the leaderboard and the press page.
package struct Campaigns: Sendable {
    package static let pressDays = 30
    private static let leaderboardSize = 20

    let store: Store

    package func leaderboard(of slug: String, as caller: Caller) async throws -> Leaderboard {
        try await store.read { db in
            let access = try db.projects.find(slug, for: caller)
            try access.require(feature: .leaderboard)
            let isLiked: SQL = "\(access.publishedReports) AND up_votes > down_votes AND \(access.isShownInFull)"
            let people = try db.rows(
                """
                SELECT users.id, users.name, net_votes, post_count FROM users JOIN (
                    SELECT author_id, SUM(up_votes - down_votes) AS net_votes, COUNT(*) AS post_count FROM reports
                    WHERE key IN (SELECT key FROM reports WHERE \(isLiked)) GROUP BY author_id
                ) AS liked ON users.id = author_id
                WHERE is_anonymous = \(false) ORDER BY net_votes DESC, name_key LIMIT \(Self.leaderboardSize)
                """
            ) {
                try Leaderboard.Standing(
                    person: Person(id: $0["id"], name: $0["name"]), netVotes: $0["net_votes"],
                    postCount: $0["post_count"])
            }
            return Leaderboard(
                posts: try best(where: isLiked, limit: Self.leaderboardSize, in: access, db), people: people)
        }
    }

    package func pressPhotos(
        in slug: String, within box: BoundingBox?, limit: Int, as caller: Caller
    ) async throws -> [Report] {
        try await store.read { db in
            let access = try db.projects.find(slug, for: caller)
            try access.require(feature: .licences)
            let condition: SQL = """
                \(access.publishedReports) AND licence IS NOT NULL AND licence IN \(list: Licence.free)
                AND \(access.isShownInFull) AND created_at > \(store.clock() + .days(-Self.pressDays))
                AND \(box.map(PositionColumns.published.isInsideUsingIndex) ?? "TRUE")
                """
            return try best(where: condition, limit: limit, in: access, db)
        }
    }

    /// Returns the posts with the most net votes. In a tie, the earlier post comes first.
    private func best(where condition: SQL, limit: Int, in access: ProjectAccess, _ db: Connection) throws -> [Report] {
        let keys: [ReportKey] = try db.values(
            "SELECT key FROM reports WHERE \(condition) ORDER BY up_votes - down_votes DESC, key LIMIT \(limit)"
        )
        return try db.reports.first(withKeys: keys, in: access).map(\.withPublicCopies)
    }
}
