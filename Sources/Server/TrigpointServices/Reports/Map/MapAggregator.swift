import Database
import TrigpointAPI
import TrigpointCommon

/// Computes the exact totals of the reports in a box, for each cell of a grid.
///
/// It reads whole cells from the map index. Where the box's edge cuts through a cell, it descends to finer cells, and
/// finally to the reports themselves.
package struct MapAggregator {
    /// Up to this many reports are as quick to read directly as through finer cells.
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
        let (positions, box) = (access.positions, filter.bbox ?? .world)
        var aggregator = MapAggregator(
            db: db, index: MapIndex(of: access, positions: positions), box: box, grid: grid,
            hasStatus: filter.statusCheck(in: access.project))
        guard filter.isOnlyPlaceAndStatus, access.seesAllPublished else {
            try aggregator.add(reportsWhere: db.search.condition(for: filter, in: access))
            return Array(aggregator.sums.values)
        }
        let level = min(max(grid.level, MapIndex.levels.lowerBound), MapIndex.levels.upperBound)
        let span = CellGrid(level: level).keysPerCell
        var next: Int64 = 0
        for keys in CellGrid.keyRanges(covering: box) where next <= keys.upperBound / span {
            try aggregator.add(cells: max(next, keys.lowerBound / span)...keys.upperBound / span, at: level)
            next = keys.upperBound / span + 1
        }
        if let withheld = access.withheldReportsOnMap {
            try aggregator.add(reportsWhere: "\(withheld) AND \(positions.isInside(box)) AND \(aggregator.hasStatus)")
        }
        return Array(aggregator.sums.values)
    }

    private mutating func add(cells: ClosedRange<Int64>, at level: Int) throws {
        // Reads by position, because this loops over thousands of cells.
        let found: [(Int64, CellSum)] = try db.rows(
            """
            SELECT cell, \(CellSum.combinedColumns) FROM map_cells
            WHERE \(index.rows(at: level)) AND cell BETWEEN \(cells.lowerBound) AND \(cells.upperBound) AND \(hasStatus)
            GROUP BY cell
            """
        ) { try ($0.next(), CellSum(row: &$0)) }
        let levelGrid = CellGrid(level: level)
        for (cell, sum) in found where box.touches(sum.bounds) {
            let target =
                level >= grid.level ? cell / (grid.keysPerCell / levelGrid.keysPerCell) : sum.enclosingCell(on: grid)
            if let target, box.covers(sum.bounds) {
                sums.add(sum, to: target)
            } else if level == MapIndex.levels.upperBound || sum.count <= Self.fewReports {
                try add(reportsIn: levelGrid.keys(in: cell))
            } else {
                let finer = CellGrid(level: min(level + 2, MapIndex.levels.upperBound))
                let ratio = levelGrid.keysPerCell / finer.keysPerCell
                try add(cells: cell * ratio...(cell + 1) * ratio - 1, at: finer.level)
            }
        }
    }

    private mutating func add(reportsIn keys: ClosedRange<Int64>) throws {
        let positions = index.positions
        let isInArea: SQL = "\(positions.isInCells(keys)) AND \(positions.isInside(box))"
        try add(reportsWhere: "\(index.reports) AND \(isInArea) AND \(hasStatus)")
    }

    private mutating func add(reportsWhere condition: SQL) throws {
        let (positions, span) = (index.positions, grid.keysPerCell)
        var run: (cell: Int64, sum: CellSum)?
        // Reads by position, because this loops over thousands of reports.
        let columns: SQL = "\(positions.cell), key, \(positions.latitude), \(positions.longitude)"
        try db.forEachRow("SELECT \(columns) FROM reports WHERE \(condition)") { row in
            guard let cell = try row.next(Int64?.self).map({ $0 / span }) else { return }
            let report = try CellSum(report: row.next(), latitude: row.next(), longitude: row.next())
            // Reports mostly arrive sorted by cell. Summing each run first saves a dictionary lookup per report.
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
    /// Whether the filter uses only the box and the status, so that the map index can answer it.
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
