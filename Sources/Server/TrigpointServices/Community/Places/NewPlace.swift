import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// A validated place. It has not been checked for duplicates.
struct NewPlace: Sendable {
    let name: String
    let address: String
    var position: Coordinate

    init(_ draft: PlaceDraft) throws(Problem) {
        name = try draft.name.validLine("name", maxLength: TextLimit.title, required: true)
        address = try draft.address?.validLine("address", maxLength: 300) ?? ""
        guard let position = try Coordinate(givenLatitude: draft.latitude, longitude: draft.longitude) else {
            throw .invalid("latitude", .required)
        }
        self.position = position
    }
}

extension PlaceQueries {
    /// From this many places with one name, those near a position are fewer to look through.
    private static let maxNamesakes = 200

    /// Returns the id of an existing place with the same name within `Places.duplicateDistance`, if there is one.
    func duplicate(of place: NewPlace, in access: ProjectAccess) throws -> Place.ID? {
        let (name, isOwn) = (place.name.searchKey, "project_key = \(access.key)" as SQL)
        let count = try db.count("SELECT 1 FROM places WHERE \(isOwn) AND name_key = \(name)", upTo: Self.maxNamesakes)
        guard count > 0 else { return nil }
        // The query planner cannot tell whether few places share the name, or few lie near.
        let box = BoundingBox(around: place.position, radius: Places.duplicateDistance)
        let isCandidate: SQL =
            count < Self.maxNamesakes
            ? "name_key = \(name) AND \(unindexed: Places.isInside(box))"
            : "\(unindexed: "name_key") = \(name) AND \(Places.isInside(box))"
        let found: [(id: Place.ID, position: Coordinate?)] = try db.rows(
            "SELECT id, latitude, longitude FROM places WHERE \(isOwn) AND \(isCandidate)"
        ) { try ($0["id"], $0.position()) }
        return found.first { $0.position?.distance(to: place.position) ?? 0 <= Places.duplicateDistance }?.id
    }

    /// Returns the id of the place's duplicate. If it has none, inserts the place and returns nil.
    func duplicate(orInserting place: NewPlace, id: Place.ID, in access: ProjectAccess) throws -> Place.ID? {
        if let duplicate = try duplicate(of: place, in: access) { return duplicate }
        let added = try db.run(
            """
            INSERT INTO places (project_key, id, name, name_key, address, address_key, latitude, longitude, is_official)
            VALUES (\(access.key), \(id), \(place.name), \(place.name.searchKey), \(place.address),
                \(place.address.searchKey), \(place.position.latitude), \(place.position.longitude),
                \(access.grants(.reviewer)))
            ON CONFLICT DO NOTHING
            """)
        guard added == 1 else { throw Problem.idReused(for: "place") }
        return nil
    }
}
