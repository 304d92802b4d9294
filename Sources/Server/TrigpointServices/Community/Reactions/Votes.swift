import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

package struct Votes: Sendable {
    let store: Store

    package init(store: Store) {
        self.store = store
    }

    package func cast(_ vote: Vote, on id: Report.ID, in slug: String, as caller: Caller) async throws -> Reactions {
        try await store.write { db, now in
            let access = try db.projects.find(slug, for: caller, using: .votes, rateLimit: .votes, at: now)
            guard (-1...1).contains(vote.value) else { throw Problem.invalid("value", "must be 1, -1 or 0") }
            let key = try db.reports.keyOfPublished(id, in: access)
            try access.requireNoResult()
            let isOwnEntry =
                try access.project.has(.contest)
                && db.exists("SELECT 1 FROM reports WHERE key = \(key) AND author_id = \(access.user?.id)")
            try db.votes.set(isOwnEntry ? 0 : vote.value, of: caller.signedIn(), onReport: key, at: now)
            try db.statistics.countActivity(in: access, at: now)
            let query: SQL = "SELECT \(Reactions.columns(for: access.user)) FROM reports WHERE key = \(key)"
            guard let reactions: Reactions = try db.row(query) else { throw Problem.noSuchReport }
            return reactions
        }
    }
}

extension Connection {
    var votes: VoteQueries { VoteQueries(db: self) }
}

/// The queries for votes.
struct VoteQueries {
    let db: Connection

    /// A condition on `votes` for those in a contest whose result has been published.
    static let isInResult: SQL =
        "EXISTS (SELECT 1 FROM results WHERE project_key = (SELECT project_key FROM reports WHERE key = votes.report_key))"

    /// Withdraws the votes that authors have given their own entries, unless a result rests on them.
    func withdrawOwn(in access: ProjectAccess, at now: Timestamp) throws {
        guard access.project.settings.resultAt == nil else { return }
        let entries: SQL = "SELECT key, author_id FROM reports WHERE project_key = \(access.key)"
        try withdraw(where: "(report_key, user_id) IN (\(entries))", at: now)
    }

    /// Withdraws a person's votes in a project, unless a result rests on them.
    func withdraw(of user: User, in access: ProjectAccess, at now: Timestamp) throws {
        guard access.project.settings.resultAt == nil else { return }
        let project: SQL = "SELECT project_key FROM reports WHERE key = votes.report_key"
        try withdraw(where: "user_id = \(user.id) AND (\(project)) = \(access.key)", at: now)
    }

    func withdraw(where condition: SQL, at now: Timestamp) throws {
        let votes: [(ReportKey, Int)] = try db.rows("DELETE FROM votes WHERE \(condition) RETURNING report_key, value")
        {
            try ($0["report_key"], $0["value"])
        }
        for (key, value) in votes {
            try db.reportWriter.addReactions(toReport: key, up: -max(value, 0), down: -max(-value, 0), at: now)
        }
    }

    /// Replaces the user's vote; 0 removes it. The totals change by the rows actually deleted and inserted, so that
    /// concurrent votes add up correctly.
    func set(_ value: Int, of user: User, onReport key: ReportKey, at now: Timestamp) throws {
        let former: Int =
            try db.value("DELETE FROM votes WHERE report_key = \(key) AND user_id = \(user.id) RETURNING value") ?? 0
        if value != 0 {
            try db.run("INSERT INTO votes (report_key, user_id, value) VALUES (\(key), \(user.id), \(value))")
        }
        try db.reportWriter.addReactions(
            toReport: key, up: max(value, 0) - max(former, 0), down: max(-value, 0) - max(-former, 0), at: now)
    }
}

extension Reactions: RowDecodable {
    /// The columns that `init(row:)` reads, for a query on `reports`. The prefix keeps their names unique in it.
    static func columns(for user: User?) -> SQL {
        """
        up_votes AS reaction_up_votes, down_votes AS reaction_down_votes, comment_count AS reaction_comment_count,
        view_count AS reaction_view_count,
        COALESCE((SELECT value FROM votes WHERE report_key = reports.key AND user_id = \(user?.id)), 0)
            AS reaction_own_vote
        """
    }

    public init(row: inout Row) throws {
        try self.init(
            upVotes: row["reaction_up_votes"], downVotes: row["reaction_down_votes"],
            commentCount: row["reaction_comment_count"], viewCount: row["reaction_view_count"],
            ownVote: row["reaction_own_vote"])
    }
}

extension ProjectDetails {
    package var hasReactions: Bool { has(.feed) || has(.votes) || has(.comments) }
}
