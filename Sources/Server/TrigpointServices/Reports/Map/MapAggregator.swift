import Database
import TrigpointAPI
import TrigpointCommon

/// Sums the reports in a box by the cells of a grid, exactly.
///
/// It takes whole cells from the index. Only where the box's edge cuts through a cell does it look at finer ones, and
/// at last at the reports.
package struct MapAggregator {
    /// So many reports are as quickly read as the finer cells that hold them.
    private static let fewReports = 96

    private let db: Connection
    private let index: MapIndex
    private let box: BoundingBox
    private let grid: CellGrid
    private let hasStatus: SQL
    private var sums: [Int64: CellSum] = [:]

    package static func sums(
        matching filter: ReportFilter, on grid: CellGrid, in access: ProjectAccess, _ db: Connection
    ) throws -> [CellSum] {
        let (at, box) = (access.positions, filter.bbox ?? .world)
        var survey = MapAggregator(
            db: db, index: MapIndex(of: access, positions: at), box: box, grid: grid,
            hasStatus: filter.statusCheck(in: access.project))
        guard filter.isOnlyPlaceAndStatus, access.seesAllPublished else {
            try survey.add(reportsWhere: db.search.condition(for: filter, in: access))
            return Array(survey.sums.values)
        }
        let level = min(max(grid.level, MapIndex.levels.lowerBound), MapIndex.levels.upperBound)
        let span = CellGrid(level: level).keysPerCell
        var next: Int64 = 0
        for keys in CellGrid.keyRanges(covering: box) where next <= keys.upperBound / span {
            try survey.add(cells: max(next, keys.lowerBound / span)...keys.upperBound / span, at: level)
            next = keys.upperBound / span + 1
        }
        if let withheld = access.withheldReportsOnMap {
            try survey.add(reportsWhere: "\(withheld) AND \(at.isInside(box)) AND \(survey.hasStatus)")
        }
        return Array(survey.sums.values)
    }

    private mutating func add(cells: ClosedRange<Int64>, at level: Int) throws {
        let found: [(Int64, CellSum)] = try db.rows(
            """
            SELECT cell, \(CellSum.combinedColumns) FROM map_cells
            WHERE \(index.rows(at: level)) AND cell BETWEEN \(cells.lowerBound) AND \(cells.upperBound) AND \(hasStatus)
            GROUP BY cell
            """
        ) { try ($0.next(), CellSum(row: &$0)) }
        let own = CellGrid(level: level)
        for (cell, sum) in found where box.touches(sum.bounds) {
            let target = level >= grid.level ? cell / (grid.keysPerCell / own.keysPerCell) : sum.soleCell(on: grid)
            if let target, box.covers(sum.bounds) {
                sums.add(sum, to: target)
            } else if level == MapIndex.levels.upperBound || sum.count <= Self.fewReports {
                try add(reportsIn: own.keys(in: cell))
            } else {
                let finer = CellGrid(level: min(level + 2, MapIndex.levels.upperBound))
                let ratio = own.keysPerCell / finer.keysPerCell
                try add(cells: cell * ratio...(cell + 1) * ratio - 1, at: finer.level)
            }
        }
    }

    private mutating func add(reportsIn keys: ClosedRange<Int64>) throws {
        let at = index.positions
        try add(reportsWhere: "\(index.reports) AND \(at.within(keys)) AND \(at.isInside(box)) AND \(hasStatus)")
    }

    private mutating func add(reportsWhere condition: SQL) throws {
        let (at, span) = (index.positions, grid.keysPerCell)
        var run: (cell: Int64, sum: CellSum)?
        try db.forEachRow("SELECT \(at.cell), key, \(at.latitude), \(at.longitude) FROM reports WHERE \(condition)") {
            row in
            guard let cell = try row.next(Int64?.self).map({ $0 / span }) else { return }
            let report = try CellSum(report: row.next(), latitude: row.next(), longitude: row.next())
            // Reports mostly come in the order of their cells, which saves looking the cell up for each.
            if run?.cell == cell {
                run?.sum.add(report)
            } else {
                if let run { sums.add(run.sum, to: run.cell) }
                run = (cell, report)
            }
        }
        if let run { sums.add(run.sum, to: run.cell) }
    }
}

extension ReportFilter {
    /// Whether the map's index can answer it.
    package var isOnlyPlaceAndStatus: Bool {
        var rest = self
        (rest.bbox, rest.status, rest.isOpen) = (nil, nil, nil)
        return rest == ReportFilter()
    }

    func statusCheck(in project: some ProjectDetails) -> SQL {
        guard status != nil || isOpen != nil else { return "TRUE" }
        let wanted = (status.map { [$0] } ?? project.settings.statuses).filter {
            isOpen == nil || project.settings.isOpen($0) == isOpen
        }
        return "\(unindexed: "status") IN \(list: wanted)"
    }
}
