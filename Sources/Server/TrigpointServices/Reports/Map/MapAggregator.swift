import Database
import TrigpointAPI
import TrigpointCommon

/// Computes the exact totals of the reports in a box, for each cell of a grid.
///
/// With no filter but a status, it reads whole cells from the map index, and scans only where the box's edge cuts
/// through a cell. With any other filter it scans the box.
struct MapAggregator {
    /// Up to this many reports are as quick to scan as to read through finer cells.
    private static let fewReports = 8192

    private let search: Search
    private let box: BoundingBox
    private let grid: CellGrid
    private var sums: [Int64: CellSum] = [:]
    /// The cells of the index that the box cuts through, in order, with the bounds of their reports.
    private var cutCells: [(keys: ClosedRange<Int64>, bounds: BoundingBox)] = []

    static func sums(matching search: Search, on grid: CellGrid, _ cache: BlockCache) throws -> [CellSum] {
        var aggregator = MapAggregator(search: search, box: search.filter.bbox ?? .world, grid: grid)
        if search.filter.isOnlyPlaceAndStatus, search.access.seesAllPublished,
            search.access.pending.erasedPeople.isEmpty, !search.mustScan
        {
            try aggregator.addFromIndex(cache)
        } else if try !search.isSmallArea(), let candidates = try search.amongFewCandidates() {
            try aggregator.add(reportsWhere: candidates)
        } else {
            try aggregator.add(search.scan(cache))
        }
        return Array(aggregator.sums.values)
    }

    private mutating func addFromIndex(_ cache: BlockCache) throws {
        let level = min(max(grid.level, MapIndex.levels.lowerBound), MapIndex.levels.upperBound)
        let span = CellGrid(level: level).keysPerCell
        var next: Int64 = 0
        for keys in CellGrid.keyRanges(covering: box) where next <= keys.upperBound / span {
            try add(cells: max(next, keys.lowerBound / span)...keys.upperBound / span, at: level)
            next = keys.upperBound / span + 1
        }

        var edges = search.scan(cache, where: .flag(.unhidden))
        edges.cells =
            edges.rounding == nil
            ? cutCells.map(\.keys)
            : cutCells.flatMap { ReportScan.cells(shownIn: $0.bounds, rounding: edges.rounding) }
                .sorted { $0.lowerBound < $1.lowerBound }
        try add(edges, onlyIn: cutCells.map(\.keys))
        // The index counts only published reports. Authors and reviewers also see those that moderation hides.
        if search.access.countsAsAuthor { try add(search.scan(cache, of: .withheld)) }
    }

    private mutating func add(cells: ClosedRange<Int64>, at level: Int) throws {
        let index = MapIndex(of: search.access, positions: try search.positions)
        let hasStatus: SQL =
            try search.filter.statuses(in: search.access).map { "\(unindexed: "status") IN \(list: $0)" } ?? "TRUE"
        var found: [(cell: Int64, sum: CellSum)] = []
        // Reads by position, and adds up a cell's statuses here, because both are quicker over thousands of cells.
        try search.db.forEachRow(
            """
            SELECT cell, \(CellSum.columns) FROM map_cells
            WHERE \(index.rows(at: level)) AND cell BETWEEN \(cells.lowerBound) AND \(cells.upperBound) AND \(hasStatus)
            ORDER BY cell
            """
        ) { row in
            let (cell, sum): (Int64, CellSum) = try (row.next(), CellSum(row: &row))
            if found.last?.cell == cell { found[found.count - 1].sum.add(sum) } else { found.append((cell, sum)) }
        }

        let levelGrid = CellGrid(level: level)
        for (cell, sum) in found where box.touches(sum.bounds) {
            let target =
                level >= grid.level ? cell / (grid.keysPerCell / levelGrid.keysPerCell) : sum.enclosingCell(on: grid)
            if let target, box.covers(sum.bounds) {
                sums.add(sum, to: target)
            } else if level == MapIndex.levels.upperBound || sum.count <= Self.fewReports {
                cutCells.append((levelGrid.keys(in: cell), sum.bounds))
            } else {
                let finer = CellGrid(level: min(level + 2, MapIndex.levels.upperBound))
                let ratio = levelGrid.keysPerCell / finer.keysPerCell
                try add(cells: cell * ratio...(cell + 1) * ratio - 1, at: finer.level)
            }
        }
    }

    /// Adds a scan's matches that lie in the sorted ranges of cells.
    private mutating func add(_ scan: ReportScan, onlyIn wanted: [ClosedRange<Int64>] = [0...Int64.max - 1]) throws {
        let span = grid.keysPerCell
        try scan.run { matches in
            // Rows are in the order of their cells, so most belong to the same run as the one before: the keys in one
            // cell of the grid that are either all wanted or all not.
            var (start, end, isWanted) = (Int64.max, Int64.min, false)
            var run = CellSum.empty
            matches.points.withUnsafeBufferPointer { points in
                matches.rows.each { row in
                    let point = points[row]
                    if point.cell < start || point.cell >= end {
                        if run.count > 0 { sums.add(run, to: start / span) }
                        run = .empty
                        (start, end, isWanted) = wanted.stretch(around: point.cell)
                        if isWanted {
                            let first = point.cell / span * span
                            (start, end) = (max(start, first), min(end, first + span))
                        }
                    }
                    if isWanted { run.add(report: point.key, latitude: point.latitude, longitude: point.longitude) }
                }
            }
            if run.count > 0 { sums.add(run, to: start / span) }
            return true
        }
    }

    private mutating func add(reportsWhere condition: SQL) throws {
        let positions = try search.positions
        let columns: SQL = "\(positions.cell), key, \(positions.latitude), \(positions.longitude)"
        try search.db.forEachRow("SELECT \(columns) FROM reports WHERE \(condition)") { row in
            guard let cell = try row.next(Int64?.self) else { return }
            try sums.add(
                CellSum(report: row.next(), latitude: row.next(), longitude: row.next()), to: cell / grid.keysPerCell)
        }
    }
}

extension [ClosedRange<Int64>] {
    /// Returns the one of these sorted ranges that holds a number, or else the gap between two that does.
    fileprivate func stretch(around number: Int64) -> (start: Int64, end: Int64, isRange: Bool) {
        var (low, high) = (0, count)
        while low < high {
            let middle = (low + high) / 2
            if self[middle].upperBound < number { low = middle + 1 } else { high = middle }
        }
        if low < count, self[low].contains(number) { return (self[low].lowerBound, self[low].upperBound + 1, true) }
        return (low > 0 ? self[low - 1].upperBound + 1 : .min, low < count ? self[low].lowerBound : .max, false)
    }
}
