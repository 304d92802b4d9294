import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// A place that is valid in itself.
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
    /// The id of the place that is already there under that name, if there is one.
    func duplicate(of place: NewPlace, in access: ProjectAccess) throws -> Place.ID? {
        let namesakes: [(id: Place.ID, position: Coordinate?)] = try db.rows(
            """
            SELECT id, latitude, longitude FROM places
            WHERE project_key = \(access.key) AND name_key = \(place.name.searchKey)
                AND \(Places.isInside(BoundingBox(around: place.position, radius: Places.twinDistance)))
            """
        ) { try ($0.next(), $0.nextPosition()) }
        return namesakes.first { $0.position?.distance(to: place.position) ?? 0 <= Places.twinDistance }?.id
    }

    /// Adds the place unless it has a duplicate, whose id is then returned.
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
