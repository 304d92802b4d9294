import Database
import TrigpointAPI
import TrigpointStore

extension ChangeFeed {
    /// A copy of the map that is further behind than either of these starts afresh.
    static let (keptTime, keptCount) = (Duration.days(30), Int64(50_000))
}

extension Store {
    /// Changes have no time of their own. Each sweep notes its time on the newest, which dates all before it.
    package func pruneMapChanges(at now: Timestamp) async throws {
        let projects: [(key: Int64, first: Int64, last: Int64, aged: Int64?)] = try await read { db in
            try db.rows(
                """
                SELECT key, first_change, last_change, (
                    SELECT MAX(number) FROM map_changes
                    WHERE project_key = projects.key AND noted_at <= \(now + ChangeFeed.keptTime * -1))
                FROM projects WHERE first_change < last_change
                """
            ) { try ($0.next(), $0.next(), $0.next(), $0.next()) }
        }
        for (key, first, last, aged) in projects {
            let isOwn: SQL = "project_key = \(key)"
            try await write { db, _ in
                try db.run(
                    "UPDATE map_changes SET noted_at = \(now) WHERE \(isOwn) AND number = \(last) AND noted_at IS NULL")
            }
            let end = max(aged ?? 0, last - ChangeFeed.keptCount)
            for start in stride(from: first, to: end, by: 10_000) {
                let upTo = min(start + 10_000, end)
                try await write { db, _ in
                    try db.run(
                        "UPDATE projects SET first_change = \(upTo) WHERE key = \(key) AND first_change < \(upTo)")
                    try db.run("DELETE FROM map_changes WHERE \(isOwn) AND number <= \(upTo)")
                }
            }
        }
    }
}
