import Database
import TrigpointAPI

/// Brings back to the present what was dated by a clock that ran ahead.
struct FutureDates: Sendable {
    /// Reports per transaction. Small, so that other writers do not wait long.
    private static let batchSize = 200
    /// The start of 2026. A clock that shows less has been reset, and says nothing about what lies in the future.
    private static let earliestPlausible = Timestamp(milliseconds: 1_767_225_600_000)

    let store: Store
    let time: TrustedClock.Reading

    private var horizon: Timestamp { time.clock + TrustedClock.tolerance }

    func mend() async throws {
        guard time.clock >= Self.earliestPlausible else { return }
        // A report keeps its first date in `stamped_at` while the clock is doubted, since that date may prove right.
        try await redateReports(where: "stamped_at <= \(horizon)", "created_at = stamped_at, stamped_at = NULL")
        try await redateReports(
            where: "project_key IN (SELECT key FROM projects) AND created_at > \(horizon)",
            "stamped_at = COALESCE(stamped_at, created_at), created_at = \(time.clock)")
        try await store.write { db, now in
            try db.run("UPDATE jobs SET run_at = \(now) WHERE run_at > \(horizon)")
            guard !time.isDoubted else { return }
            try db.run("UPDATE reports SET stamped_at = NULL WHERE stamped_at IS NOT NULL")
            for (table, column, lead) in Self.dates {
                try db.run("UPDATE \(table) SET \(column) = \(now + lead) WHERE \(column) > \(horizon + lead)")
            }
        }
    }

    /// The columns that decide when a row ends, each with how far ahead it can rightly lie.
    private static var dates: [(table: SQL, column: SQL, lead: Duration)] {
        [
            ("credentials", "last_used_at", .zero), ("account_links", "expires_at", AccountLink.lifetime),
            ("invitations", "expires_at", Invitations.lifetime), ("shares", "expires_at", Share.lifetime),
            ("uploads", "expires_at", Upload.lifetime), ("imports", "expires_at", .days(1)),
            ("original_holds", "expires_at", .zero), ("rate_limits", "resets_at", .zero),
            ("notifications", "created_at", .zero), ("mails", "created_at", .zero),
            ("webhook_deliveries", "created_at", .zero),
        ]
    }

    private func redateReports(where condition: SQL, _ assignments: SQL) async throws {
        var count: Int
        repeat {
            count = try await store.write { db, _ in
                let keys: [Int64] = try db.rows(
                    """
                    UPDATE reports SET \(assignments)
                    WHERE key IN (SELECT key FROM reports WHERE \(condition) LIMIT \(Self.batchSize)) RETURNING key
                    """
                ) { try $0.next() }
                for key in keys { try db.followDate(ofReport: key) }
                return keys.count
            }
        } while count == Self.batchSize
    }
}

extension Connection {
    /// Works out again what comes from a report's `created_at`.
    fileprivate func followDate(ofReport key: Int64) throws {
        let found: [(project: Int64, date: Timestamp, votes: Int, views: Int)] = try rows(
            "SELECT project_key, created_at, up_votes - down_votes, view_count FROM reports WHERE key = \(key)"
        ) { try ($0.next(), $0.next(), $0.next(), $0.next()) }
        for (project, date, votes, views) in found {
            let standing = Ranking.standing(postedAt: date, netVotes: votes, views: views)
            try run("UPDATE reports SET standing = \(standing) WHERE key = \(key)")
            try raiseFeedBounds(forReport: key)
            guard let day = try wholeProject(project)?.project.zone.localTime(at: date).date else { continue }
            try run("UPDATE reports SET local_date = \(day) WHERE key = \(key) AND taken_local IS NULL")
        }
    }
}
