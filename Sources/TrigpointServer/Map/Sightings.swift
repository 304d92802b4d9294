import Database
import TrigpointAPI

/// Saying that something is still there, instead of reporting it again.
struct Sightings: Sendable {
    private static let maxSimilar = 20

    let store: Store

    /// Nearest first, going by the positions that the public is told.
    func similar(to position: Coordinate, in slug: String, as caller: Caller) async throws -> [MapReport] {
        try await store.read { db in
            let access = try db.project(slug, for: caller)
            let spot = SameSpot(as: position, roundingM: access.project.community.roundingM)
            let (at, box) = (access.project.publicPositions, spot.box)
            let found: [(key: Int64, distance: Double?)] = try at.keyRanges(covering: box).flatMap { keys in
                try db.rows(
                    """
                    SELECT key, \(at.latitude), \(at.longitude) FROM reports
                    WHERE \(access.publishedReports) AND \(at.within(keys)) AND \(at.isInside(box)) AND \(access.project.openReports)
                    """
                ) { try ($0.next(), $0.nextPosition().flatMap(spot.distance)) }
            }
            let nearest = found.compactMap { key, distance in distance.map { (key: key, distance: $0) } }
                .sorted { ($0.distance, $1.key) < ($1.distance, $0.key) }
            return try db.mapReports(withKeys: nearest.prefix(Self.maxSimilar).map(\.key), in: access)
        }
    }

    /// Each person counts once, and a report's author not at all.
    func confirm(_ id: Report.ID, in slug: String, as caller: Caller) async throws -> Report {
        try await store.write { db, now in
            let access = try db.project(slug, forPoster: caller)
            try access.require(feature: .map)
            try access.limit(on: .sightings)?.spend(in: db, at: now)
            let key = try db.keyOfPublished(id, in: access)
            let isOpen = access.project.openReports
            guard try db.run("UPDATE reports SET last_seen_at = \(now) WHERE key = \(key) AND \(isOpen)") == 1 else {
                throw Problem.editConflict("This report has been closed. If there is something again, send a new one.")
            }
            if try db.addSightings(of: key, by: "SELECT \(access.user?.id)") > 0 {
                try db.record(.reportSighted, in: access, at: now, report: id)
            }
            return try db.report(id, in: access)
        }
    }
}

extension Connection {
    /// Returns how many of the users are new to it.
    @discardableResult
    func addSightings(of key: Int64, by users: SQL) throws -> Int {
        let added = try run(
            """
            INSERT INTO sightings (report_key, user_id) SELECT \(key), id FROM users
            WHERE id IN (\(users)) AND id <> (SELECT COALESCE(author_id, '') FROM reports WHERE key = \(key))
            ON CONFLICT DO NOTHING
            """)
        try run("UPDATE reports SET sighting_count = sighting_count + \(added) WHERE key = \(key)")
        return added
    }

    func withdrawSightings(where condition: SQL) throws {
        for key: Int64 in try rows("DELETE FROM sightings WHERE \(condition) RETURNING report_key", { try $0.next() }) {
            try run("UPDATE reports SET sighting_count = sighting_count - 1 WHERE key = \(key)")
        }
    }
}
