import Database
import Foundation
import TrigpointAPI
import TrigpointCommon

/// A validated area, with its size and bounds.
struct NewArea: Sendable {
    static let maxCorners = 100_000

    let id: Area.ID
    /// Nil if the area is to get a numbered name, such as "Area 7".
    let name: String?
    let cornerCount: Int
    /// Whether the name comes from a property that the user chose, and so replaces that of an earlier import.
    var hasChosenName = false
    let attributes: [String: String]
    fileprivate let size: Double
    fileprivate let bounds: BoundingBox
    /// The outline as a GeoJSON MultiPolygon.
    let geometry: String

    /// If `id` is nil, it is derived from the shape and the attributes.
    init(id: Area.ID?, name: String?, outline: Outline, attributes: [String: String] = [:]) throws {
        self.name = try name?.validLine("name", maxLength: TextLimit.title, required: true)
        cornerCount = outline.rings.reduce(0) { $0 + $1.points.count }
        guard cornerCount <= Self.maxCorners else {
            throw Problem.invalid("geometry", "must have at most \(Self.maxCorners.counting("corner"))")
        }
        (self.attributes, size, bounds) = (attributes, outline.area, outline.bounds)
        let encoder = JSONEncoder()
        encoder.outputFormatting = .sortedKeys
        geometry = String(decoding: try encoder.encode(MultiPolygon(outline)), as: UTF8.self)
        self.id =
            id
            ?? Area.ID(derivedFrom: [geometry] + attributes.sorted { $0.key < $1.key }.flatMap { [$0.key, $0.value] })
    }

    /// About how much memory it takes.
    var byteCount: Int {
        attributes.reduce(geometry.utf8.count + attributes.capacity * 48) {
            $0 + $1.key.utf8.count + $1.value.utf8.count
        }
    }
}

extension AreaQueries {
    /// Returns false if the area has that name already.
    func rename(_ id: Area.ID, to name: String, in access: ProjectAccess, at now: Timestamp) throws -> Bool {
        let former: String? = try db.value("SELECT name FROM areas WHERE project_key = \(access.key) AND id = \(id)")
        let count = try db.run(
            """
            UPDATE areas SET name = \(name), name_key = \(name.searchKey)
            WHERE project_key = \(access.key) AND id = \(id) AND name <> \(name)
            """)
        guard count > 0 else { return false }
        try db.tasks.index(where: "area_key = (SELECT key FROM areas WHERE project_key = \(access.key) AND id = \(id))")
        if let former, try !db.exists("SELECT 1 FROM areas WHERE project_key = \(access.key) AND name = \(former)") {
            try db.routing.renameWard(former, to: name, in: access)
        }
        try db.events.emit(.areaRenamed, in: access, at: now, details: [id.description])
        return true
    }

    /// Returns false if an area with that id already exists.
    func insert(_ area: NewArea, orNamed fallback: String, in access: ProjectAccess, at now: Timestamp) throws -> Bool {
        let (name, box) = (area.name ?? fallback, area.bounds)
        return try db.run(
            """
            INSERT INTO areas (project_key, id, name, name_key, attribute_text, area_m2, corner_count, west, south, east,
                north, created_at, attributes, geometry)
            VALUES (\(access.key), \(area.id), \(name), \(name.searchKey),
                \(area.attributes.values.joined(separator: " ").searchKey), \(area.size), \(area.cornerCount), \(box.west),
                \(box.south), \(box.east), \(box.north), \(now), \(json: area.attributes), \(area.geometry))
            ON CONFLICT DO NOTHING
            """) == 1
    }
}
