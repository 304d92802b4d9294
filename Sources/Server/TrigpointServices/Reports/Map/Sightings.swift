import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// Lets people confirm that what a report shows is still there, instead of reporting it again.
package struct Sightings: Sendable {
    private static let maxSimilar = 20

    let store: Store

    /// Returns the open reports near a position, nearest first. Distances are measured to their public positions.
    package func similar(to position: Coordinate, in slug: String, as caller: Caller) async throws -> [MapReport] {
        try await store.read { db in
            let access = try db.projects.find(slug, for: caller)
            let spot = DuplicateSearchArea(as: position, roundingM: access.project.community.roundingM)
            try access.requireCurrentStatuses()
            let keys = try db.sightings.openReports(
                in: spot.box, limit: Self.maxSimilar, access, distance: spot.distance)
            return try db.map.reports(withKeys: keys, in: access)
        }
    }

    /// Records the caller's sighting. Each person counts once, and the report's author does not count.
    package func confirm(_ id: Report.ID, in slug: String, as caller: Caller) async throws -> Report {
        try await store.write { db, now in
            let access = try db.projects.find(slug, forPoster: caller)
            try access.require(feature: .map)
            try access.limit(on: .sightings)?.spend(in: db, at: now)
            try db.sightings.confirm(id, in: access, at: now)
            return try db.reports.find(id, in: access)
        }
    }
}

extension Connection {
    var sightings: SightingQueries { SightingQueries(db: self) }
}

/// The queries for sightings.
struct SightingQueries {
    let db: Connection

    /// Returns the nearest open reports whose public position is in the box.
    ///
    /// - Parameter distance: Returns nil for a position that is too far away.
    func openReports(in box: BoundingBox, limit: Int, _ access: ProjectAccess, distance: (Coordinate) -> Double?) throws
        -> [ReportKey]
    {
        let positions = try access.publicPositions
        let found: [(key: ReportKey, distance: Double?)] = try positions.keyRanges(covering: box).flatMap { keys in
            try db.rows(
                """
                SELECT key, \(positions.latitude) AS shown_latitude, \(positions.longitude) AS shown_longitude
                FROM reports WHERE \(access.publishedReports) AND \(positions.isInCells(keys))
                    AND \(positions.isInside(box)) AND \(access.project.openReports)
                """
            ) { try ($0["key"], $0.position("shown_latitude", "shown_longitude").flatMap(distance)) }
        }
        let nearest = found.compactMap { key, distance in distance.map { (key: key, distance: $0) } }
            .sorted { ($0.distance, $1.key) < ($1.distance, $0.key) }
        return nearest.prefix(limit).map(\.key)
    }

    /// Records the user's sighting, and returns the report's key. Throws if the report has been closed.
    @discardableResult
    func confirm(_ id: Report.ID, in access: ProjectAccess, at now: Timestamp) throws -> ReportKey {
        let key = try db.reports.keyOfPublished(id, in: access)
        let isOpen = access.project.openReports.sql
        guard try db.reportWriter.update(key, [.seen], where: isOpen, in: access, at: now) else {
            throw Problem.editConflict("This report has been closed. If there is something again, send a new one.")
        }
        if try add(of: key, by: "SELECT \(access.user?.id)", in: access) > 0 {
            try db.events.emit(.reportSighted, in: access, at: now, report: id)
        }
        return key
    }

    /// Records a sighting by each user that the query `users` selects. Returns how many were new.
    @discardableResult
    func add(of key: ReportKey, by users: SQL, in access: ProjectAccess) throws -> Int {
        let added = try db.run(
            """
            INSERT INTO sightings (report_key, user_id) SELECT \(key), id FROM users
            WHERE id IN (\(users)) AND id <> (SELECT COALESCE(author_id, '') FROM reports WHERE key = \(key))
            ON CONFLICT DO NOTHING
            """)
        try db.reportWriter.addSightings(added, toReport: key)
        if added > 0 { try db.reportWriter.updateMapIndex(for: key, in: access) }
        return added
    }

    func withdraw(where condition: SQL) throws {
        for key: ReportKey in try db.values("DELETE FROM sightings WHERE \(condition) RETURNING report_key") {
            try db.reportWriter.addSightings(-1, toReport: key)
        }
    }
}
