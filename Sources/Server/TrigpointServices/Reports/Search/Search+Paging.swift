import Database
import TrigpointAPI
import TrigpointCommon

extension Search {
    /// Up to this many reports, scanning a box costs less than asking an index first.
    private static let smallArea = 40_000
    /// How many of the newest reports to try, for each row of a page, before scanning.
    private static let triesPerRow = 12

    /// Whether the filter's box holds few reports, going by the map index. The query planner cannot tell.
    func isSmallArea() throws -> Bool {
        guard let box = filter.bbox else { return false }
        if mustScan { return true }
        let grid = CellGrid(covering: box, inAtMost: 16, noFinerThan: MapIndex.levels.upperBound)
        guard grid.level >= MapIndex.levels.lowerBound else { return false }
        let cells = MapIndex(of: access, positions: try positions).rows(at: grid.level)
        let near: Int? = try db.value(
            "SELECT SUM(total) FROM map_cells WHERE \(cells) AND cell IN \(list: grid.cells(in: box))")
        return near ?? 0 <= Self.smallArea
    }

    /// Returns the matches for a page and one more, by the quickest way.
    func find(_ page: PageRequest, order: ReportOrder, _ cache: BlockCache) throws -> [ListedKey] {
        if try !isSmallArea() {
            if let candidates = try amongFewCandidates() {
                return try db.reports.listedKeys(where: candidates, in: access, page, order: order)
            }
            if order == .newestFirst, let found = try findAmongNewest(page) { return found }
        }
        return try findByScan(page, order: order, cache)
    }

    /// Tests the newest reports in order, which soon fills a page if many match. Returns nil if too few do.
    private func findAmongNewest(_ page: PageRequest) throws -> [ListedKey]? {
        let order = ReportOrder.newestFirst
        var tried = ReportGroup(project: access.key, members: author.map(ReportGroup.Members.author) ?? .all).reports
        if filter.located == false { tried = "\(tried) AND \(ReportFlag.unlocated.sql)" }
        if let end = filter.createdTo { tried = "\(tried) AND reports.created_at <= \(end)" }
        let last: [(createdAt: Int64, key: Int64)] = try db.rows(
            """
            SELECT created_at, key FROM reports WHERE \(tried) AND \(order.isAfterCursor(page, in: access))
            ORDER BY \(order.columns) LIMIT 1 OFFSET \(Self.triesPerRow * page.rowsToFetch)
            """
        ) { try ($0["created_at"], $0["key"]) }
        if let (createdAt, key) = last.first {
            tried = "\(tried) AND (reports.created_at, key) >= (\(createdAt), \(key))"
        }

        let found = try db.reports.listedKeys(
            where: "\(tried) AND \(unindexed: "(\(sql()))")", in: access, page, order: order)
        let isPastStart = last.first.map { $0.createdAt < filter.createdFrom?.milliseconds ?? .min } ?? true
        return found.count == page.rowsToFetch || isPastStart ? found : nil
    }

    /// - Parameter isWanted: A further test of a position, which runs only for reports that could be on the page.
    func findByScan(
        _ page: PageRequest, order: ReportOrder, _ cache: BlockCache, where isWanted: ((Coordinate?) -> Bool)? = nil
    ) throws -> [ListedKey] {
        // Negating both numbers makes the newest the least, so that one loop serves every order.
        let (time, sign): (ReportBlock.Time, Int64) =
            order == .newestFirst ? (.created, -1) : (.taken, order == .asTaken ? 1 : -1)
        var after = (Int64.min, Int64.min)
        if let cursor = try page.cursorNumbers(count: 2) {
            guard let rank = order == .newestFirst ? cursor[0] : try rankAsTaken(ofReport: cursor[1]) else {
                return []
            }
            after = (sign &* rank, sign &* cursor[1])
        }

        var (best, worst) = ([(rank: Int64, key: Int64)](), Int64.max)
        func trim() {
            best = Array(best.sorted(by: <).prefix(page.rowsToFetch))
            if best.count == page.rowsToFetch { worst = best[best.count - 1].rank }
        }
        try scan(cache).run(with: [.time(time)]) { matches in
            let (times, limit) = (matches.block.times[time] ?? [], worst)
            matches.rows.each { row in
                let rank = sign &* times[row]
                guard rank <= limit, rank >= after.0 else { return }
                let entry = (rank, sign * matches.points[row].key)
                if entry > after, isWanted?(matches.points[row].position) ?? true { best.append(entry) }
            }
            if best.count >= 2 * page.rowsToFetch { trim() }
            return true
        }
        trim()
        return best.map { ListedKey(key: ReportKey(sign * $0.key), createdAt: sign * $0.rank) }
    }

    private func rankAsTaken(ofReport key: Int64) throws -> Int64? {
        let taken: String? = try db.value(
            "SELECT \(ReportBlock.Time.taken.expression) FROM reports WHERE project_key = \(access.key) AND key = \(key)"
        )
        return taken.map(ReportBlock.Time.rank)
    }
}
