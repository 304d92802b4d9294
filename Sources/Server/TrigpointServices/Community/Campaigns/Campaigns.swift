import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// The best liked of a project's posts.
package struct Campaigns: Sendable {
    package static let pressDays = 30
    private static let boardSize = 20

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
                WHERE is_anonymous = \(false) ORDER BY net_votes DESC, name_key LIMIT \(Self.boardSize)
                """
            ) {
                try Leaderboard.Standing(
                    person: Person(id: $0.next(), name: $0.next()), netVotes: $0.next(), postCount: $0.next())
            }
            return Leaderboard(posts: try best(where: isLiked, limit: Self.boardSize, in: access, db), people: people)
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
                AND \(box.map(PositionColumns.published.inside) ?? "TRUE")
                """
            return try best(where: condition, limit: limit, in: access, db)
        }
    }

    /// Of two with the same votes, the earlier leads.
    private func best(where condition: SQL, limit: Int, in access: ProjectAccess, _ db: Connection) throws -> [Report] {
        let keys: [ReportKey] = try db.values(
            "SELECT key FROM reports WHERE \(condition) ORDER BY up_votes - down_votes DESC, key LIMIT \(limit)"
        )
        return try db.reports.list(withKeys: keys, in: access).map(\.withPublicCopies)
    }
}
