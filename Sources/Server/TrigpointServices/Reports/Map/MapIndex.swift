import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// An index that lets maps count reports without reading them. It stores the totals of the published reports, by
/// status, for each cell of a quadtree.
///
/// A project that rounds positions has two indexes, for the exact and the rounded positions. Both are updated in the
/// transaction that changes a report.
package struct MapIndex {
    struct Entry: Equatable {
        let key: Int64
        let position: Coordinate
        let status: String

        /// Returns nil for a report that is not on the map.
        init?(_ key: ReportKey, at position: Coordinate?, status: String?) {
            guard let position, let status else { return nil }
            (self.key, self.position, self.status) = (key.number, position, status)
        }
    }

    /// The quadtree levels in the index. Stored data depends on them.
    ///
    /// The finest equals the feed's leaf level, so that `feed_cell` finds a leaf's reports by their rounded positions.
    package static let levels = 2...FeedIndex.leaves.level

    let projectKey: ProjectKey
    let positions: PositionColumns
    private let project: ProjectRecord
    /// Set while the index is being built for a new rounding. It holds only the reports that this has passed.
    private let filled: ReportCursor?

    init(of access: ProjectAccess, positions: PositionColumns) {
        (projectKey, project, self.positions) = (access.key, access.project, positions)
        filled = positions.isRounded ? access.pending.rounded : nil
    }

    static func all(of access: ProjectAccess) -> [MapIndex] {
        let layers: [PositionColumns] = access.project.community.roundingM == nil ? [.exact] : [.exact, .published]
        return layers.map { MapIndex(of: access, positions: $0) }
    }

    func rows(at level: Int) -> SQL {
        "project_key = \(projectKey) AND is_rounded = \(positions.isRounded) AND level = \(level)"
    }

    /// A condition on `reports` for those that the index counts.
    var reports: SQL {
        let all: SQL = "project_key = \(projectKey) AND \(SQL.isPublishedReport)"
        return filled.map { "\(all) AND NOT (\($0.isAhead(by: "\(unindexed: "cell")")))" } ?? all
    }

    func add(_ entries: [Entry], in db: Connection) throws {
        for (status, entries) in Dictionary(grouping: entries, by: \.status) {
            var sums = leafSums(of: entries)
            var rows = InsertBatch(expecting: max(sums.count, Self.levels.count))
            for level in Self.levels.reversed() {
                sums = Self.mergingEqualCells(sums)
                for (cell, sum) in sums { rows.append(upsert(sum, to: cell, at: level, status: status)) }
                // Inserts level by level, except that the rows for a single report go to the database together.
                if rows.count > Self.levels.count {
                    try db.insert(exchange(&rows, with: InsertBatch(expecting: sums.count)))
                }
                for index in sums.indices { sums[index].cell /= 4 }
            }
            try db.insert(rows)
        }
    }

    /// Removes reports from the index. A cell may be recomputed, so all other reports must match the index.
    func remove(_ entries: [Entry], in db: Connection) throws {
        let isOther: SQL = "key NOT IN \(list: entries.map(\.key))"
        for (status, entries) in Dictionary(grouping: entries, by: \.status) {
            var sums = leafSums(of: entries)
            for level in Self.levels.reversed() {
                sums = Self.mergingEqualCells(sums)
                for (cell, sum) in sums {
                    let slot: SQL = "\(rows(at: level)) AND cell = \(cell) AND status = \(status)"
                    let (assignments, isInterior) = sum.subtraction
                    if try db.run("UPDATE map_cells SET \(assignments) WHERE \(slot) AND \(isInterior)") > 0 {
                        continue
                    }
                    try db.run("DELETE FROM map_cells WHERE \(slot)")
                    let others: SQL =
                        level == Self.levels.upperBound
                        ? "\(positions.isInCells(FeedIndex.leaves.keys(in: cell))) AND \(isOther)"
                        : "cell BETWEEN \(cell * 4) AND \(cell * 4 + 3)"
                    try insertSums(level: level, from: "\(others) AND \(unindexed: "status") = \(status)", in: db)
                }
                for index in sums.indices { sums[index].cell /= 4 }
            }
        }
    }

    /// Builds the index from the reports. The index must be empty.
    func fill(in db: Connection) throws {
        for level in Self.levels.reversed() { try insertSums(level: level, from: "cell IS NOT NULL", in: db) }
    }

    /// Whether every stored count matches a recount. An index that is being built is not checked.
    func matchesRecount(in db: Connection) throws -> Bool {
        try filled != nil
            || Self.levels.allSatisfy { level in
                let kept: SQL = "SELECT cell, status, total FROM map_cells WHERE \(rows(at: level))"
                let counted: SQL =
                    level == Self.levels.upperBound
                    ? """
                    SELECT \(positions.cell) / \(FeedIndex.leaves.keysPerCell), status, COUNT(*) FROM reports
                    WHERE \(reports) AND cell IS NOT NULL GROUP BY 1, 2
                    """
                    : "SELECT cell / 4, status, SUM(total) FROM map_cells WHERE \(rows(at: level + 1)) GROUP BY 1, 2"
                return try !db.exists("\(kept) EXCEPT \(counted)") && !db.exists("\(counted) EXCEPT \(kept)")
            }
    }

    /// Returns a sum for each of the entries that the index holds, sorted by their cells at the finest level.
    private func leafSums(of entries: [Entry]) -> [(cell: Int64, sum: CellSum)] {
        var sums = entries.compactMap { entry -> (cell: Int64, sum: CellSum)? in
            guard filled?.hasPassed(CellGrid.key(of: entry.position), key: entry.key) ?? true else { return nil }
            let position = positions.isRounded ? project.published(entry.position) : entry.position
            return (FeedIndex.leaf(of: CellGrid.key(of: position)), CellSum(report: entry.key, at: position))
        }
        sums.sort { $0.cell < $1.cell }
        return sums
    }

    /// Computes and inserts a level's cells from the rows that meet the condition. Those are reports for the finest
    /// level, and otherwise the cells of the next finer level.
    private func insertSums(level: Int, from condition: SQL, in db: Connection) throws {
        let source: SQL =
            level == Self.levels.upperBound
            ? """
            \(positions.cell) / \(FeedIndex.leaves.keysPerCell), status, \(CellSum.columns(over: positions))
            FROM reports WHERE \(reports)
            """
            : "cell / 4, status, \(CellSum.combinedColumns) FROM map_cells WHERE \(rows(at: level + 1))"
        try db.run(
            """
            INSERT INTO map_cells SELECT \(projectKey), \(positions.isRounded), \(level), \(source) AND \(condition)
            GROUP BY 4, 5
            """)
    }

    private static func mergingEqualCells(_ sums: [(cell: Int64, sum: CellSum)]) -> [(cell: Int64, sum: CellSum)] {
        sums.reduce(into: []) { joined, next in
            if joined.last?.cell == next.cell {
                joined[joined.count - 1].sum.add(next.sum)
            } else {
                joined.append(next)
            }
        }
    }

    private func upsert(_ sum: CellSum, to cell: Int64, at level: Int, status: String) -> SQL {
        """
        INSERT INTO map_cells AS old
        VALUES (\(projectKey), \(positions.isRounded), \(level), \(cell), \(status), \(sum.values))
        ON CONFLICT (project_key, is_rounded, level, cell, status) DO UPDATE SET total = old.total + excluded.total,
            latitudes = old.latitudes + excluded.latitudes, longitudes = old.longitudes + excluded.longitudes,
            newest = CASE WHEN old.newest > excluded.newest THEN old.newest ELSE excluded.newest END,
            west = CASE WHEN old.west < excluded.west THEN old.west ELSE excluded.west END,
            south = CASE WHEN old.south < excluded.south THEN old.south ELSE excluded.south END,
            east = CASE WHEN old.east > excluded.east THEN old.east ELSE excluded.east END,
            north = CASE WHEN old.north > excluded.north THEN old.north ELSE excluded.north END
        """
    }
}
