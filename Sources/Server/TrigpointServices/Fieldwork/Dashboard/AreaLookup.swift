import Database
import TrigpointAPI
import TrigpointCommon

/// All of a project's areas in memory, for finding the area of each of many positions.
struct AreaLookup {
    /// The height of a band of latitude, about 5 km. A position is tested only against the areas in its band.
    private static let bandDegrees = 0.05

    /// The areas, smallest first.
    private let areas: [(name: String, size: Double, box: BoundingBox, outline: PreparedOutline)]
    /// For each band, the indices of the areas that reach into it, in ascending order.
    private var bands: [Int: [Int]] = [:]

    init(of access: ProjectAccess, _ db: Connection) throws {
        var found: [(name: String, size: Double, box: BoundingBox, outline: PreparedOutline)] = []
        var cursor: String?
        repeat {
            let request = try PageRequest(limit: PageRequest.limits.upperBound, cursor: cursor)
            let page = try db.areas.list(touching: nil, search: nil, in: access, request)
            for area in page.features {
                guard let outline = area.geometry.outline else { continue }
                found.append((area.properties.name, Double(area.properties.areaM2), outline.bounds, PreparedOutline(outline)))
            }
            cursor = page.nextCursor
        } while cursor != nil
        areas = found.sorted { $0.size < $1.size }
        for (index, area) in areas.enumerated() {
            for band in Self.band(area.box.south)...Self.band(area.box.north) { bands[band, default: []].append(index) }
        }
    }

    var isEmpty: Bool { areas.isEmpty }

    /// Returns the name of the smallest area that contains the position.
    func name(at position: Coordinate) -> String? {
        bands[Self.band(position.latitude)]?
            .first { areas[$0].box.contains(position) && areas[$0].outline.contains(position) }
            .map { areas[$0].name }
    }

    private static func band(_ latitude: Double) -> Int { Int((latitude / bandDegrees).rounded(.down)) }
}
