import Database
import Foundation
import TrigpointAPI

/// A search through the cached blocks of a group of reports.
struct ReportScan {
    /// The reports of one block that match.
    struct Matches {
        let block: ReportBlock
        /// The positions that the reader may know.
        let points: [ReportPositions.Point]
        let rows: RowSet
    }

    let db: Connection
    let cache: BlockCache
    let group: ReportGroup
    let condition: ReportCondition
    /// Nil also matches the reports with no position.
    let box: BoundingBox?
    /// The metres to which positions are rounded for the reader, or nil.
    let rounding: Int?
    /// Sorted ranges of cells that hold every match, by its exact position.
    var cells: [ClosedRange<Int64>]

    init(
        _ group: ReportGroup, where condition: ReportCondition, inside box: BoundingBox?, roundedTo rounding: Int?,
        _ cache: BlockCache, _ db: Connection
    ) {
        (self.db, self.cache, self.group, self.condition, self.box, self.rounding) = (
            db, cache, group, condition, box, rounding
        )
        cells = box.map { Self.cells(shownIn: $0, rounding: rounding) } ?? BlockList.allCells
    }

    /// Visits the blocks that have matches, until `visit` returns false.
    ///
    /// - Parameter extras: What `visit` needs of each block.
    func run(with extras: Set<ReportBlock.Part> = [], _ visit: (Matches) throws -> Bool) throws {
        guard !cells.isEmpty else { return }
        let version = try ReportsVersion(db)
        let list = try cache.list(of: group, at: version, db)
        let rounded: Set<ReportBlock.Part> = rounding.map { [.positions(roundedTo: $0)] } ?? []
        let tested = condition.parts.union(extras)

        var next = Int64.min
        for range in cells {
            next = max(next, range.lowerBound)
            while next <= range.upperBound {
                try db.checkCancellation()
                var slot = list.slot(ofCell: next, at: version)
                let loader = BlockLoader(db: db, group: group, cells: slot.cells)
                if slot.block == nil {
                    let cuts = try loader.cuts(forBlocksOf: cache.blockSize)
                    guard cuts.isEmpty else {
                        list.cut(slot.cells, at: cuts)
                        continue
                    }
                }
                next = slot.cells.upperBound + 1

                var block = try slot.block ?? loader.block()
                func load(_ parts: Set<ReportBlock.Part>) throws {
                    let isComplete = block.parts.isSuperset(of: parts)
                    if isComplete, slot.block != nil { return }
                    if !isComplete { try loader.add(parts, to: &block) }
                    (slot.block, slot.loadedAt) = (block, slot.loadedAt ?? version)
                    cache.keep(slot, in: list)
                }
                try load(rounded)
                guard block.rowCount > 0, let positions = block.positions(roundedTo: rounding) else { continue }
                if let box, positions.bounds.map(box.touches) != true { continue }
                try load(tested)

                var rows = block.rows(meeting: condition, among: RowSet(allOf: block.rowCount))
                if let box { positions.keep(&rows, inside: box) }
                guard try rows.isEmpty || visit(Matches(block: block, points: positions.points, rows: rows)) else {
                    return
                }
            }
        }
    }

    /// Counts the matches, but no more than `limit`.
    func count(upTo limit: Int = .max) throws -> Int {
        var count = 0
        try run { matches in
            count += matches.rows.count
            return count < limit
        }
        return min(count, limit)
    }

    /// Returns sorted ranges of cells that hold every exact position that is shown inside the box.
    static func cells(shownIn box: BoundingBox, rounding: Int?) -> [ClosedRange<Int64>] {
        guard let rounding else { return CellGrid.keyRanges(covering: box) }
        // Rounding moves a position by less than one step, and a step spans more degrees towards the poles.
        let step = Double(rounding) / 110_000
        let across = step / max(cos(max(-box.south, box.north) * .pi / 180), 1e-9)
        return box.parts.flatMap { part in
            let wider = BoundingBox(
                west: part.west - across, south: max(part.south - step, -90), east: part.east + across,
                north: min(part.north + step, 90))
            return CellGrid.keyRanges(covering: wider ?? .world)
        }.sorted { $0.lowerBound < $1.lowerBound }
    }
}
