import Database
import TrigpointAPI
import TrigpointCommon

extension MapQueries {
    /// Returns a page of the newest reports in a box that meet a condition. The condition need not test the box.
    ///
    /// If the box holds much of the project, scanning by date soon fills a page. If it holds little, reading the whole
    /// box is quicker. The query planner cannot tell which applies, so this asks the map index.
    func newest(
        in box: BoundingBox, where condition: SQL, in access: ProjectAccess, _ page: PageRequest
    ) throws -> FeatureCollection<Report> {
        let (positions, index) = (access.positions, MapIndex(of: access, positions: access.positions))
        let wanted: SQL =
            "\(condition) AND \(positions.isInside(box)) AND \(try ReportOrder.newestFirst.isAfterCursor(page, in: access))"
        let grid = CellGrid(covering: box, inAtMost: 16, noFinerThan: MapIndex.levels.upperBound)
        let total = { (cells: SQL) in try db.value("SELECT SUM(total) FROM map_cells WHERE \(cells)") ?? 0 }
        let near = try total("\(index.rows(at: grid.level)) AND cell IN \(list: grid.cells(in: box))")
        let all = try total(index.rows(at: MapIndex.levels.lowerBound))
        guard grid.level >= MapIndex.levels.lowerBound,
            Double(near) * Double(near) <= Double(all) * Double(page.rowsToFetch)
        else { return try db.reports.list(where: "\(condition) AND \(positions.isInside(box))", in: access, page) }

        let found: [(createdAt: Int64, key: Int64)] = try Set(grid.cells(in: box)).flatMap { cell in
            try db.rows(
                """
                SELECT created_at, key FROM reports WHERE \(positions.isInCells(grid.keys(in: cell))) AND \(wanted)
                ORDER BY \(unindexed: "created_at") DESC, key DESC LIMIT \(page.rowsToFetch)
                """
            ) { try (createdAt: $0["created_at", as: Int64.self], key: $0["key", as: Int64.self]) }
        }
        let (rows, next) = page.trimToPage(found.sorted(by: >)) { PageRequest.cursor(of: $0.createdAt, $0.key) }
        return FeatureCollection(
            try db.reports.list(withKeys: rows.map { ReportKey($0.key) }, in: access), nextCursor: next)
    }
}
