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
            let (positions, box) = (try access.publicPositions, spot.box)
            let found: [(key: ReportKey, distance: Double?)] = try positions.keyRanges(covering: box).flatMap { keys in
                try db.rows(
                    """
                    SELECT key, \(positions.latitude) AS shown_latitude, \(positions.longitude) AS shown_longitude
                    FROM reports WHERE \(access.publishedReports) AND \(positions.isInCells(keys))
                        AND \(positions.isInside(box)) AND \(access.project.openReports)
                    """
                ) { try ($0["key"], $0.position("shown_latitude", "shown_longitude").flatMap(spot.distance)) }
            }
            let nearest = found.compactMap { key, distance in distance.map { (key: key, distance: $0) } }
                .sorted { ($0.distance, $1.key) < ($1.distance, $0.key) }
            return try db.map.reports(withKeys: nearest.prefix(Self.maxSimilar).map(\.key), in: access)
        }
    }

    /// Records the caller's sighting. Each person counts once, and the report's author does not count.
    package func confirm(_ id: Report.ID, in slug: String, as caller: Caller) async throws -> Report {
        try await store.write { db, now in
            let access = try db.projects.find(slug, forPoster: caller)
            try access.require(feature: .map)
            try access.limit(on: .sightings)?.spend(in: db, at: now)
            let key = try db.reports.keyOfPublished(id, in: access)
            let isOpen = access.project.openReports.sql
            guard try db.reportWriter.update(key, [.seen], where: isOpen, in: access, at: now) else {
                throw Problem.editConflict("This report has been closed. If there is something again, send a new one.")
            }
            if try db.sightings.add(of: key, by: "SELECT \(access.user?.id)", in: access) > 0 {
                try db.events.emit(.reportSighted, in: access, at: now, report: id)
            }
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
