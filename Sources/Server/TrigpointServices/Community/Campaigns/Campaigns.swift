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
            var board = try Leaderboard(
                posts: best(where: isLiked, limit: Self.leaderboardSize, in: access, db),
                people: bestPeople(in: access, db))
            board.places = board.posts.map { $0.reactions.map { $0.upVotes - $0.downVotes } }.places
            for (index, place) in board.people.map(\.netVotes).places.enumerated() { board.people[index].place = place }
            return board
        }
    }

    package func pressPhotos(
        in slug: String, within box: BoundingBox?, limit: Int, as caller: Caller
    ) async throws -> [Report] {
        try await store.read { db in
            let access = try db.projects.find(slug, for: caller)
            try access.require(feature: .licences)
            if box != nil { try access.requirePublicPositions() }
            let condition: SQL = """
                \(access.publishedReports) AND licence IS NOT NULL AND licence IN \(list: Licence.free)
                AND \(access.isShownInFull) AND created_at > \(store.clock() + .days(-Self.pressDays))
                AND \(box.map(PositionColumns.published.isInside) ?? "TRUE")
                """
            return try best(where: condition, limit: limit, in: access, db)
        }
    }

    /// Returns the authors with the most net votes, over the liked posts whose author the user can see.
    private func bestPeople(in access: ProjectAccess, _ db: Connection) throws -> [Leaderboard.Standing] {
        func best(by sums: (votes: SQL, posts: SQL), where condition: SQL) throws -> [Leaderboard.Standing] {
            try db.rows(
                """
                SELECT id, name, \(sums.votes) AS votes, \(sums.posts) AS posts
                FROM author_votes CROSS JOIN users
                WHERE project_key = \(access.key) AND id = author_id AND \(sums.votes) > 0 AND \(condition)
                    AND is_anonymous = \(false) AND \(access.pending.isRemainingPerson("author_id"))
                ORDER BY \(sums.votes) DESC, name_key LIMIT \(Self.leaderboardSize)
                """
            ) {
                try Leaderboard.Standing(
                    person: Person(id: $0["id"], name: $0["name"]), netVotes: $0["votes"], postCount: $0["posts"])
            }
        }
        let all: (SQL, SQL) = ("net_votes", "post_count")
        let isOwn: SQL = access.countsAsAuthor ? "author_id = \(access.user?.id)" : "FALSE"
        if access.grants(.viewer) { return try best(by: all, where: access.seesAllPublished ? "TRUE" : isOwn) }
        let found =
            try best(by: all, where: isOwn) + best(by: ("released_votes", "released_posts"), where: "NOT (\(isOwn))")
        return Array(
            found.sorted { ($1.netVotes, $0.person.name.comparisonKey) < ($0.netVotes, $1.person.name.comparisonKey) }
                .prefix(Self.leaderboardSize))
    }

    /// Returns the posts with the most net votes. In a tie, the earlier post comes first.
    private func best(where condition: SQL, limit: Int, in access: ProjectAccess, _ db: Connection) throws -> [Report] {
        let keys: [ReportKey] = try db.values(
            "SELECT key FROM reports WHERE \(condition) ORDER BY up_votes - down_votes DESC, key LIMIT \(limit)"
        )
        return try db.reports.first(withKeys: keys, in: access).map(\.withPublicCopies)
    }
}

extension Array where Element: Equatable {
    /// The place of each of these sorted values. Equal values share one, and the next places are skipped: 1, 1, 3.
    var places: [Int] {
        indices.reduce(into: []) { places, index in
            places.append(index > 0 && self[index] == self[index - 1] ? places[index - 1] : index + 1)
        }
    }
}
