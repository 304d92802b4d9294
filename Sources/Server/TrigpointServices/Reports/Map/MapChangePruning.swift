import Database
import TrigpointAPI
import TrigpointStore

extension ChangeFeed {
    /// How long, and how many, changes are kept. A client that is further behind gets a new snapshot.
    static let (keptTime, keptCount) = (Duration.days(30), Int64(50_000))
}

extension Store {
    /// Deletes old entries from the map's change log.
    ///
    /// Entries have no timestamp when they are written. Each run stamps the newest one, which also dates all before it.
    package func pruneMapChanges(at now: Timestamp) async throws {
        let projects: [(key: Int64, first: Int64, last: Int64, lastExpired: Int64?)] = try await read { db in
            try db.rows(
                """
                SELECT key, first_change, last_change, (
                    SELECT MAX(number) FROM map_changes
                    WHERE project_key = projects.key AND noted_at <= \(now + ChangeFeed.keptTime * -1)) AS last_expired
                FROM projects WHERE first_change < last_change
                """
            ) { try ($0["key"], $0["first_change"], $0["last_change"], $0["last_expired"]) }
        }
        for (key, first, last, lastExpired) in projects {
            let isOwn: SQL = "project_key = \(key)"
            try await write { db, _ in
                try db.run(
                    "UPDATE map_changes SET noted_at = \(now) WHERE \(isOwn) AND number = \(last) AND noted_at IS NULL")
            }
            let end = max(lastExpired ?? 0, last - ChangeFeed.keptCount)
            for start in stride(from: first, to: end, by: 2000) {
                let upTo = min(start + 2000, end)
                try await writeThenPause { db, _ in
                    try db.run(
                        "UPDATE projects SET first_change = \(upTo) WHERE key = \(key) AND first_change < \(upTo)")
                    try db.run("DELETE FROM map_changes WHERE \(isOwn) AND number <= \(upTo)")
                }
            }
        }
    }
}
