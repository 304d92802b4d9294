import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// Counts views and daily activity. The only record of who saw what is a hash that expires after a day.
package struct Statistics: Sendable {
    static let dayCount = 30
    package static let maxViewsAtOnce = 100

    let store: Store

    /// Counts at most one view per reader, report and day. Skips unpublished reports and the caller's own.
    package func count(_ viewing: Viewing, in slug: String, as caller: Caller) async throws {
        try await store.write { db, now in
            let access = try db.projects.find(slug, for: caller)
            guard viewing.reports.count <= Self.maxViewsAtOnce else {
                throw Problem.invalid("reports", "must name at most \(Self.maxViewsAtOnce)")
            }
            guard access.project.hasReactions else { return }
            let reader = caller.user?.id.description ?? caller.address
            try RateLimit(2000, per: .hours(1), for: "views", reader).spend(in: db, at: now)
            let keys: [ReportKey] = try db.values(
                """
                SELECT key FROM reports WHERE \(access.publishedReports) AND id IN \(list: viewing.reports)
                    AND COALESCE(author_id, '') <> \(reader)
                """
            )
            let firstViews = try keys.filter {
                try RateLimit(1, per: .days(1), for: "view", reader, $0.description).spendIfAllowed(in: db, at: now)
            }
            for key in firstViews { try db.reportWriter.addReactions(toReport: key, views: 1, at: now) }
            if !firstViews.isEmpty { try db.statistics.addToDay(in: access, at: now, views: firstViews.count) }
        }
    }

    package func days(of slug: String, as caller: Caller) async throws -> [DayCount] {
        try await store.read { db in
            let access = try db.projects.find(slug, for: caller, needing: .owner)
            // Treat the local time as UTC, so that subtracting days is not affected by daylight saving.
            let now = access.project.zone.localTime(at: store.clock()).moment(at: .utc)
            return try (0..<Self.dayCount).map { age in
                let date = LocalTime(now + .days(-age), at: .utc).date
                let stored = try db.rows(
                    "SELECT posts, people, views FROM daily_counts WHERE project_key = \(access.key) AND day = \(date)"
                ) { try DayCount(date: date, posts: $0["posts"], people: $0["people"], views: $0["views"]) }
                return stored.first ?? DayCount(date: date, posts: 0, people: 0, views: 0)
            }
        }
    }
}

extension Connection {
    var statistics: StatisticsQueries { StatisticsQueries(db: self) }
}

/// The queries for the daily counts.
struct StatisticsQueries {
    let db: Connection

    /// Adds `posts` to today's counts, and counts the user as active, at most once a day.
    func countActivity(in access: ProjectAccess, at now: Timestamp, posts: Int = 0) throws {
        let (user, day) = (access.user?.id.description ?? "", access.project.zone.localTime(at: now).date)
        let isFirst = try RateLimit(1, per: .days(2), for: "active", user, access.key.description, day.description)
            .spendIfAllowed(in: db, at: now)
        try addToDay(in: access, at: now, posts: posts, people: isFirst ? 1 : 0)
    }

    fileprivate func addToDay(
        in access: ProjectAccess, at now: Timestamp, posts: Int = 0, people: Int = 0, views: Int = 0
    ) throws {
        try db.run(
            """
            INSERT INTO daily_counts (project_key, day, posts, people, views)
            VALUES (\(access.key), \(access.project.zone.localTime(at: now).date), \(posts), \(people), \(views))
            ON CONFLICT (project_key, day) DO UPDATE SET posts = daily_counts.posts + excluded.posts,
                people = daily_counts.people + excluded.people, views = daily_counts.views + excluded.views
            """)
    }
}
