import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

extension Connection {
    var places: PlaceQueries { PlaceQueries(db: self) }
}

/// The queries for places.
struct PlaceQueries {
    let db: Connection

    func find(_ id: Place.ID, in access: ProjectAccess) throws -> (key: Int64, place: Place) {
        guard let found = try list(where: "id = \(id)", limit: 1, in: access).first else {
            throw Problem.notFound("The project has no place with that id.")
        }
        return found
    }

    func positionOfPlace(_ id: Place.ID, in access: ProjectAccess) throws -> Coordinate? {
        try list(where: "id = \(id)", limit: 1, in: access).first?.place.position
    }

    /// Returns the matching places, sorted by name.
    func list(where condition: SQL, limit: Int, in access: ProjectAccess) throws -> [(key: Int64, place: Place)] {
        try db.rows(
            """
            SELECT key, id, latitude, longitude, is_official, name, address,
                (SELECT COUNT(*) FROM reports
                    WHERE place_key = places.key AND \(access.isPublished) AND \(access.isShownInFull)) AS post_count,
                EXISTS (SELECT 1 FROM follows
                    WHERE place_key = places.key AND user_id = \(access.user?.id)) AS is_followed
            FROM places WHERE key IN (
                SELECT key FROM places WHERE project_key = \(access.key) AND \(condition)
                ORDER BY name_key, key LIMIT \(limit))
            ORDER BY name_key, key
            """
        ) {
            // A new rounding may not have reached the place yet.
            let isCurrent = try access.hasCurrentPublicPositions || $0["is_official", as: Bool.self]
            return try (
                $0["key"],
                Place(
                    id: $0["id"], position: isCurrent ? $0.position() : $0.position().map(access.project.published),
                    properties: PlaceProperties(
                        name: $0["name"], address: $0["address"], postCount: $0["post_count"],
                        isFollowed: $0["is_followed"]))
            )
        }
    }

    /// Returns the nearest matching places, nearest first. It widens the search radius until it has found enough.
    ///
    /// - Parameter reach: How many metres away a place may be.
    func list(
        where condition: SQL, nearestTo centre: Coordinate, within reach: Double = 21_000_000, limit: Int,
        in access: ProjectAccess
    ) throws -> [Place] {
        var nearest: [(key: Int64, metres: Double)] = []
        func trim() { nearest = Array(nearest.sorted { ($0.metres, $0.key) < ($1.metres, $1.key) }.prefix(limit)) }
        for radius in [250, 2000, 16_000, 256_000].filter({ $0 < reach }) + [reach] where nearest.count < limit {
            nearest = []
            var farthest = radius
            try db.forEachRow(
                """
                SELECT key, latitude, longitude FROM places WHERE project_key = \(access.key) AND \(condition)
                    AND \(Places.isInside(BoundingBox(around: centre, radius: radius)))
                """
            ) { row in
                guard let metres = try row.position()?.distance(to: centre), metres <= farthest else { return }
                nearest.append((try row["key"], metres))
                guard nearest.count > 4 * limit else { return }
                trim()
                farthest = nearest[limit - 1].metres
            }
        }
        trim()
        let found = Dictionary(
            try list(where: "key IN \(list: nearest.map(\.key))", limit: limit, in: access)
        ) { first, _ in first }
        return nearest.compactMap { key, metres in
            var place = found[key]
            place?.properties.distanceM = metres.rounded()
            return place
        }
    }
}
