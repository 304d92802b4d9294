import Database
import TrigpointAPI
import TrigpointCommon

extension ProjectAccess {
    /// A condition on `areas`. A contributor who sees only their own reports gets only the areas of their own tasks.
    var visibleAreas: SQL {
        let isVisible: SQL =
            seesAllPublished ? "TRUE" : "areas.key IN (SELECT area_key FROM tasks WHERE \(visibleTasks))"
        return "areas.project_key = \(key) AND \(isVisible)"
    }
}

extension Connection {
    package var areas: AreaQueries { AreaQueries(db: self) }
}

/// The queries for areas.
package struct AreaQueries {
    let db: Connection

    private static let maxCornersInPage = 2 * NewArea.maxCorners

    func find(_ id: Area.ID, in access: ProjectAccess) throws -> (key: Int64, area: Area) {
        guard let found = try list(where: "id = \(id)", in: access).first else {
            throw Problem.notFound("The project has no area with that id.")
        }
        return found
    }

    package func list(
        touching box: BoundingBox?, search: String?, in access: ProjectAccess, _ page: PageRequest
    ) throws -> FeatureCollection<Area> {
        var conditions: [SQL] = [access.visibleAreas, box.map(Self.touches) ?? "TRUE"]
        if let last = try page.cursorNumbers(count: 1) { conditions.append("key > \(last[0])") }
        if let text = try search?.validLine("q", maxLength: 200).searchKey {
            let columns: [SQL] = access.grants(.reviewer) ? ["name_key", "attribute_text"] : ["name_key"]
            conditions.append(.any(columns.map { .column($0, contains: text) }))
        }
        let found = try db.rows(
            "SELECT key, corner_count FROM areas WHERE \(.all(conditions)) ORDER BY key LIMIT \(page.rowsToFetch)"
        ) { try (key: $0["key", as: Int64.self], corners: $0["corner_count", as: Int.self]) }
        var remainingCorners = Self.maxCornersInPage
        let keys = found.prefix(page.limit).prefix { area in
            remainingCorners -= area.corners
            return remainingCorners >= 0
        }.map(\.key)
        return FeatureCollection(
            try list(where: "key IN \(list: keys)", in: access).map(\.area),
            nextCursor: keys.count < found.count ? keys.last.map { PageRequest.cursor(of: $0) } : nil)
    }

    /// Returns the smallest area that contains the position.
    func find(containing position: Coordinate, in access: ProjectAccess) throws -> Area? {
        try list(touching: BoundingBox(around: [position]), search: nil, in: access, PageRequest()).features
            .filter { $0.geometry.outline?.contains(position) == true }
            .min { $0.properties.areaM2 < $1.properties.areaM2 }
    }

    func list(where condition: SQL, in access: ProjectAccess) throws -> [(key: Int64, area: Area)] {
        try db.rows(
            """
            SELECT key, id, geometry, name, area_m2, attributes FROM areas
            WHERE \(access.visibleAreas) AND \(condition) ORDER BY key
            """
        ) { row in
            try (
                row["key"],
                Area(
                    id: row["id"], geometry: row.json("geometry"),
                    properties: AreaProperties(
                        name: row["name"], areaM2: row["area_m2"],
                        attributes: access.grants(.reviewer) ? row.json("attributes") : [:]))
            )
        }
    }

    private static func touches(_ box: BoundingBox) -> SQL {
        let longitudes = box.parts.map { part -> SQL in
            """
            CASE WHEN west <= east THEN west <= \(part.east) AND east >= \(part.west)
            ELSE west <= \(part.east) OR east >= \(part.west) END
            """
        }
        return "south <= \(box.north) AND north >= \(box.south) AND \(.any(longitudes))"
    }
}
