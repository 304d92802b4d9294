import Database
import TrigpointAPI

// What is kept counted, so that it need not be counted for each request.

extension Connection {
    private static let storedBytes: SQL = """
        (SELECT COALESCE(SUM(byte_count), 0) FROM reports JOIN photos ON report_key = reports.key
            JOIN originals ON originals.sha256 = photos.sha256 WHERE project_key = projects.key)
        + (SELECT COALESCE(SUM(byte_count), 0) FROM voice_notes JOIN reports ON report_key = reports.key
            WHERE project_key = projects.key)
        """
    private static let upVotes: SQL = "(SELECT COUNT(*) FROM votes WHERE report_key = reports.key AND value > 0)"
    private static let downVotes: SQL = "(SELECT COUNT(*) FROM votes WHERE report_key = reports.key AND value < 0)"
    private static let sightings: SQL = "(SELECT COUNT(*) FROM sightings WHERE report_key = reports.key)"
    /// An imported report has no author, and its votes have no voters.
    private static let hasWrongVotes: SQL =
        "author_id IS NOT NULL AND (up_votes <> \(upVotes) OR down_votes <> \(downVotes))"

    func projectKeys() throws -> [Int64] { try rows("SELECT key FROM projects ORDER BY slug") { try $0.next() } }

    func wrongCounts() throws -> [String] {
        try wholeProjects(where: "COALESCE(deleted_at, 1) <> \(ProjectErasure.begun)").flatMap { access in
            func any(_ condition: SQL) throws -> Bool {
                try exists("SELECT 1 FROM reports WHERE project_key = \(access.key) AND \(condition)")
            }
            let verdicts: KeyValuePairs = try [
                "the map": !MapIndex.all(of: access).allSatisfy { try $0.isRight(in: self) },
                "the votes": any(Self.hasWrongVotes),
                "the comments": any("comment_count <> \(Self.shownComments)"),
                "the sightings": any("sighting_count <> \(Self.sightings)"),
                "the storage": exists(
                    "SELECT 1 FROM projects WHERE key = \(access.key) AND stored_bytes <> \(Self.storedBytes)"),
            ]
            return verdicts.filter(\.value).map { "wrong count: \($0.key) of \(access.project.slug)" }
        }
    }

    func erasureLeftovers() throws -> [String] {
        try wholeProjects(where: "TRUE").filter { try hasLeftovers(of: ErasedReports(allInProject: $0.key)) }
            .map { "not fully erased: some reports of \($0.project.slug)" }
    }

    func recount(_ access: ProjectAccess, at now: Timestamp) throws {
        let isOwn: SQL = "project_key = \(access.key)"
        try run("UPDATE projects SET stored_bytes = \(Self.storedBytes) WHERE key = \(access.key)")
        try run(
            "UPDATE reports SET comment_count = \(Self.shownComments) WHERE \(isOwn) AND comment_count <> \(Self.shownComments)"
        )
        try run(
            "UPDATE reports SET sighting_count = \(Self.sightings) WHERE \(isOwn) AND sighting_count <> \(Self.sightings)"
        )
        try removeLeftovers(of: ErasedReports(allInProject: access.key), at: now)
        let corrections: [(key: Int64, up: Int, down: Int)] = try rows(
            "SELECT key, \(Self.upVotes) - up_votes, \(Self.downVotes) - down_votes FROM reports WHERE \(isOwn) AND \(Self.hasWrongVotes)"
        ) { try ($0.next(), $0.next(), $0.next()) }
        for (key, up, down) in corrections { try addReactions(toReport: key, up: up, down: down, at: now) }
        try rebuildFeedBounds(in: access)
        try rebuildMap(in: access)
    }
}
