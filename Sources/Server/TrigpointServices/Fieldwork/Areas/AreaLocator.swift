import Database
import TrigpointAPI
import TrigpointCommon

/// Finds which area positions lie in, during one transaction. It prepares an outline when a position first comes near.
final class AreaLocator {
    /// The most corners that are kept, which take about 25 bytes each.
    private static let maxCorners = 1_000_000

    private let access: ProjectAccess
    private let db: Connection
    private var outlines: [Int64: PreparedOutline] = [:]
    private var cornerCount = 0

    init(in access: ProjectAccess, _ db: Connection) { (self.access, self.db) = (access, db) }

    /// Returns the name of the smallest area that contains the position.
    func name(at position: Coordinate) throws -> String? {
        guard let box = BoundingBox(around: [position]) else { return nil }
        let candidates: [(key: Int64, name: String, corners: Int)] = try db.rows(
            """
            SELECT key, name, corner_count FROM areas WHERE \(access.visibleAreas) AND \(AreaQueries.touches(box))
            ORDER BY area_m2, key
            """
        ) { try ($0["key"], $0["name"], $0["corner_count"]) }
        return try candidates.first { try outline(of: $0.key, corners: $0.corners)?.contains(position) == true }?.name
    }

    private func outline(of key: Int64, corners: Int) throws -> PreparedOutline? {
        if let known = outlines[key] { return known }
        let outline = try db.areas.preparedOutline(where: "key = \(key)", in: access)
        if cornerCount + corners <= Self.maxCorners { (outlines[key], cornerCount) = (outline, cornerCount + corners) }
        return outline
    }
}
