import Database
import Formats
import Foundation
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// Adds the places of a file to a project. They wait in `long_write_parts`.
struct ImportPlaces: LongWrite {
    private static let placesPerPart = 20

    private let project: ProjectKey
    private let actor: User.ID?
    private var remaining: Int

    /// Returns the places that duplicate neither a stored one nor an earlier one in the list.
    static func new(among places: [NewPlace], in access: ProjectAccess, _ db: Connection) throws -> [NewPlace] {
        var earlier = NearbyNames()
        return try places.filter { try db.places.duplicate(of: $0, in: access) == nil && earlier.insertUnlessNear($0) }
    }

    /// Encodes places for `begin`. That takes too long to do in its transaction.
    static func parts(of places: [NewPlace]) throws -> [String] {
        try stride(from: 0, to: places.count, by: placesPerPart).map { start in
            let drafts = places[start...].prefix(placesPerPart).map {
                PlaceDraft(
                    name: $0.name, address: $0.address, latitude: $0.position.latitude, longitude: $0.position.longitude
                )
            }
            return String(decoding: try drafts.jsonBytes(), as: UTF8.self)
        }
    }

    static func begin(
        _ parts: [String], count: Int, in access: ProjectAccess, _ db: Connection, at now: Timestamp
    ) throws -> RunningChange.ID {
        let id = try db.longWrites.begin(
            .importPlaces, Self(count: count, in: access), inProject: access.key, by: access.user, at: now)
        var rows = InsertBatch(expecting: parts.count)
        for (number, part) in parts.enumerated() {
            rows.append("INSERT INTO long_write_parts (write_id, number, content) VALUES (\(id), \(number), \(part))")
        }
        try db.insert(rows)
        return id
    }

    private init(count: Int, in access: ProjectAccess) {
        (project, actor, remaining) = (access.key, access.user?.id, count)
    }

    mutating func step(_ batch: inout WriteBatch) throws -> Bool {
        let db = batch.db
        guard let access = try db.projects.systemAccess(project) else { return false }
        let parts: [(number: Int, drafts: [PlaceDraft])] = try db.rows(
            "SELECT number, content FROM long_write_parts WHERE write_id = \(batch.id) ORDER BY number LIMIT 1"
        ) { try ($0["number"], $0.json("content")) }
        guard let (number, drafts) = parts.first else {
            guard batch.done > 0 else { return false }
            let owner = access.asSystem(onBehalfOf: try db.users.find(where: "id = \(actor)"))
            try db.events.emit(.placesAdded, in: owner, at: batch.now, details: [String(batch.done)])
            return false
        }
        // Someone may have added the same place since the file was checked.
        batch.done += try drafts.count {
            try db.places.duplicate(orInserting: NewPlace($0), id: Place.ID(), in: access) == nil
        }
        remaining -= drafts.count
        try db.run("DELETE FROM long_write_parts WHERE write_id = \(batch.id) AND number = \(number)")
        return true
    }

    func countRemaining(_ db: Connection) -> Int { remaining }
}

/// A set of places that finds duplicates without comparing all that share a name.
private struct NearbyNames {
    /// A cube in space. Its side is twice the distance of a duplicate, so eight of them hold all of a place's.
    private struct Cube: Hashable {
        let name: String
        let corner: SIMD3<Double>
    }

    private static let side = 2.1 * Places.duplicateDistance

    private var positions: [Cube: [Coordinate]] = [:]

    mutating func insertUnlessNear(_ place: NewPlace) -> Bool {
        let (north, east) = (place.position.latitude * .pi / 180, place.position.longitude * .pi / 180)
        let point = SIMD3(cos(north) * cos(east), cos(north) * sin(east), sin(north)) * (6_371_000 / Self.side)
        let (name, first) = (place.name.searchKey, (point - 0.5).rounded(.down))
        let isDuplicate = (0..<8).contains { bits in
            let corner = first + SIMD3(Double(bits & 1), Double(bits >> 1 & 1), Double(bits >> 2))
            return positions[Cube(name: name, corner: corner), default: []].contains {
                $0.distance(to: place.position) <= Places.duplicateDistance
            }
        }
        if !isDuplicate {
            positions[Cube(name: name, corner: point.rounded(.down)), default: []].append(place.position)
        }
        return !isDuplicate
    }
}
