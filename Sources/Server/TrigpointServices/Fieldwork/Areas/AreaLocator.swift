import Database
import TrigpointAPI

/// Finds which area positions lie in, during one transaction. It prepares an outline when a position first comes near.
final class AreaLocator {
    /// The most corners that are kept, which take about 25 bytes each.
    private static let maxCorners = 1_000_000
    /// The height of a band of latitude, about 5 km. A position is tested only against the areas in its band.
    private static let bandDegrees = 0.05

    private let access: ProjectAccess
    private let db: Connection
    /// The areas, smallest first.
    private let areas: [(key: Int64, name: String, corners: Int, box: BoundingBox)]
    /// For each band, the indices of the areas that reach into it, in ascending order.
    private var bands: [Int: [Int]] = [:]
    private var outlines: [Int: PreparedOutline] = [:]
    private var cornerCount = 0

    /// - Parameter box: Holds every position that will be asked about. Nil stands for anywhere.
    init(within box: BoundingBox?, in access: ProjectAccess, _ db: Connection) throws {
        (self.access, self.db) = (access, db)
        areas = try db.rows(
            """
            SELECT key, name, corner_count, west, south, east, north FROM areas
            WHERE \(access.visibleAreas) AND \(box.map(AreaQueries.touches) ?? "TRUE") ORDER BY area_m2, key
            """
        ) { row in
            let (key, name, corners): (Int64, String, Int) = try (row["key"], row["name"], row["corner_count"])
            let box = try row.box()
            return (key, name, corners, box ?? .world)
        }
        for (index, area) in areas.enumerated() {
            for band in Self.band(area.box.south)...Self.band(area.box.north) { bands[band, default: []].append(index) }
        }
    }

    var isEmpty: Bool { areas.isEmpty }

    /// Returns the name of the smallest area that contains the position.
    func name(at position: Coordinate) throws -> String? {
        try bands[Self.band(position.latitude)]?
            .first { try areas[$0].box.contains(position) && outline(at: $0)?.contains(position) == true }
            .map { areas[$0].name }
    }

    private func outline(at index: Int) throws -> PreparedOutline? {
        if let known = outlines[index] { return known }
        // Positions come region by region, so the outlines that are dropped are seldom needed again.
        if cornerCount + areas[index].corners > Self.maxCorners { (outlines, cornerCount) = ([:], 0) }
        outlines[index] = try db.areas.preparedOutline(where: "key = \(areas[index].key)", in: access)
        cornerCount += areas[index].corners
        return outlines[index]
    }

    private static func band(_ latitude: Double) -> Int { Int((latitude / bandDegrees).rounded(.down)) }
}
