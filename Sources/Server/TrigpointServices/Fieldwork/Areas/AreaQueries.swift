import Database
import TrigpointAPI
import TrigpointCommon

extension ProjectAccess {
    /// A condition on `areas`. A contributor who sees only their own reports gets only the areas of their own tasks.
    var visibleAreas: SQL {
        let isVisible: SQL =
            !seesOnlyOwnReports ? "TRUE" : "areas.key IN (SELECT area_key FROM tasks WHERE \(visibleTasks))"
        return "areas.project_key = \(key) AND \(isVisible)"
    }
}

extension Connection {
    package var areas: AreaQueries { AreaQueries(db: self) }
}

/// The queries for areas.
package struct AreaQueries {
    let db: Connection

    /// About how many bytes of JSON a corner makes.
    static let bytesInCorner = 20
    private static let noSuchArea = Problem.notFound("The project has no area with that id.")

    func find(_ id: Area.ID, in access: ProjectAccess) throws -> (key: Int64, area: Area) {
        guard let found = try list(where: "id = \(id)", in: access).first else {
            throw Self.noSuchArea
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
        let found: [(key: Int64, size: Int)] = try db.rows(
            """
            SELECT key, corner_count * \(Self.bytesInCorner) + \(attributeBytes(in: access)) AS size FROM areas
            WHERE \(.all(conditions)) ORDER BY key LIMIT \(page.rowsToFetch)
            """
        ) { try ($0["key"], $0["size"]) }
        let (rows, next) = page.fitting(found.map(\.size)).trimToPage(found) { PageRequest.cursor(of: $0.key) }
        return FeatureCollection(
            try list(where: "key IN \(list: rows.map(\.key))", in: access).map(\.area), nextCursor: next)
    }

    /// An expression for the bytes of the attributes that the user gets with an area.
    func attributeBytes(in access: ProjectAccess) -> SQL {
        access.grants(.reviewer) ? db.bytes(in: "areas.attributes") : "0"
    }

    func preparedOutline(of id: Area.ID, in access: ProjectAccess) throws -> PreparedOutline {
        guard let outline = try preparedOutline(where: "id = \(id)", in: access) else { throw Self.noSuchArea }
        return outline
    }

    func preparedOutline(where condition: SQL, in access: ProjectAccess) throws -> PreparedOutline? {
        let found = try db.rows("SELECT geometry FROM areas WHERE \(access.visibleAreas) AND \(condition)") {
            try $0.outline()
        }
        return found.first?.map(PreparedOutline.init)
    }

    /// Returns the matching areas.
    ///
    /// - Parameter isBrief: Omits their outlines and attributes.
    func list(where condition: SQL, in access: ProjectAccess, isBrief: Bool = false) throws -> [(
        key: Int64, area: Area
    )] {
        try db.rows(
            """
            SELECT key, id, name, area_m2\(isBrief ? "" : ", geometry, attributes" as SQL) FROM areas
            WHERE \(access.visibleAreas) AND \(condition) ORDER BY key
            """
        ) { row in
            try (
                row["key"],
                Area(
                    id: row["id"], geometry: isBrief ? .omitted : row.outline().map(MultiPolygon.init) ?? .omitted,
                    properties: AreaProperties(
                        name: row["name"], areaM2: row["area_m2"],
                        attributes: access.grants(.reviewer) && !isBrief ? row.json("attributes") : [:]))
            )
        }
    }

    static func touches(_ box: BoundingBox) -> SQL {
        let longitudes = box.parts.map { part -> SQL in
            """
            CASE WHEN west <= east THEN west <= \(part.east) AND east >= \(part.west)
            ELSE west <= \(part.east) OR east >= \(part.west) END
            """
        }
        return "south <= \(box.north) AND north >= \(box.south) AND \(.any(longitudes))"
    }
}
