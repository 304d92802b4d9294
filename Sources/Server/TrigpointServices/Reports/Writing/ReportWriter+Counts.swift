import Database
import TrigpointAPI
import TrigpointCommon

// A report's row keeps counts of its votes, views, comments and sightings, so that lists need not count them.
extension ReportWriter {
    private static let upVotes: SQL = "(SELECT COUNT(*) FROM votes WHERE report_key = reports.key AND value > 0)"
    private static let downVotes: SQL = "(SELECT COUNT(*) FROM votes WHERE report_key = reports.key AND value < 0)"
    private static let sightings: SQL = "(SELECT COUNT(*) FROM sightings WHERE report_key = reports.key)"
    private static let comments: SQL = """
        (SELECT COUNT(*) FROM comments
            WHERE report_key = reports.key AND comments.deleted_at IS NULL AND comments.withheld IS NULL)
        """

    /// A condition on `reports` for wrong vote counts. It skips imported reports, whose votes have no voters.
    static let hasWrongVotes: SQL = "author_id IS NOT NULL AND (up_votes <> \(upVotes) OR down_votes <> \(downVotes))"
    static let hasWrongComments: SQL = "comment_count <> \(comments)"
    static let hasWrongSightings: SQL = "sighting_count <> \(sightings)"

    /// Adds to a report's vote and view counts, and updates its ranking score.
    func addReactions(toReport key: ReportKey, up: Int = 0, down: Int = 0, views: Int = 0, at now: Timestamp) throws {
        let scores: [(former: Double, new: Double)] = try db.rows(
            """
            UPDATE reports SET up_votes = up_votes + \(up), down_votes = down_votes + \(down),
                view_count = view_count + \(views)
            WHERE key = \(key)
            RETURNING standing + 0.0 AS former_score, created_at, up_votes - down_votes AS net_votes, view_count
            """
        ) {
            try (
                $0["former_score"],
                Ranking.baseScore(postedAt: $0["created_at"], netVotes: $0["net_votes"], views: $0["view_count"])
            )
        }
        guard let (former, new) = scores.first, former != new else { return }
        try db.run("UPDATE reports SET standing = \(new) WHERE key = \(key)")
        try db.run(
            "INSERT INTO standing_changes (report_key, former_standing, changed_at) VALUES (\(key), \(former), \(now))")
        try db.feedIndex.raiseBounds(forReport: key)
    }

    func countComments(onReport key: ReportKey) throws {
        try db.run("UPDATE reports SET comment_count = \(Self.comments) WHERE key = \(key)")
    }

    func addSightings(_ count: Int, toReport key: ReportKey) throws {
        try db.run("UPDATE reports SET sighting_count = sighting_count + \(count) WHERE key = \(key)")
    }

    /// Corrects the wrong comment, sighting and vote counts in a project.
    func recount(in access: ProjectAccess, at now: Timestamp) throws {
        let isOwn: SQL = "project_key = \(access.key)"
        try db.run("UPDATE reports SET comment_count = \(Self.comments) WHERE \(isOwn) AND \(Self.hasWrongComments)")
        try db.run("UPDATE reports SET sighting_count = \(Self.sightings) WHERE \(isOwn) AND \(Self.hasWrongSightings)")
        let corrections: [(key: ReportKey, up: Int, down: Int)] = try db.rows(
            """
            SELECT key, \(Self.upVotes) - up_votes AS up, \(Self.downVotes) - down_votes AS down FROM reports
            WHERE \(isOwn) AND \(Self.hasWrongVotes)
            """
        ) { try ($0["key"], $0["up"], $0["down"]) }
        for (key, up, down) in corrections { try addReactions(toReport: key, up: up, down: down, at: now) }
    }
}
