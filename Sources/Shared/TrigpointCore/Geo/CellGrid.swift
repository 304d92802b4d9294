/// One level of a quadtree over latitude and longitude, whose cells are numbered along a Z-order curve.
///
/// A position's key is its cell at the finest level. All keys inside a coarser cell form one run of integers, so an
/// ordinary database index finds a region by range and groups by division. Keys are stored: this layout is frozen.
public struct CellGrid: Hashable, Sendable {
    /// The finest grid, whose cells are at most 0.6 m by 0.3 m. The 52 bits of a key are exact in a double, and so in
    /// JSON.
    public static let finest = CellGrid(level: finestLevel)
    private static let finestLevel = 26

    /// The depth in the quadtree. The grid has 2^level columns and as many rows.
    public let level: Int

    public init(level: Int) {
        self.level = min(max(level, 0), Self.finestLevel)
    }

    /// The finest grid, no finer than `level`, on which `box` touches at most `limit` cells.
    public init(covering box: BoundingBox, inAtMost limit: Int, noFinerThan level: Int = .max) {
        self.init(level: level)
        while self.level > 0, cellCount(in: box) > limit { self = CellGrid(level: self.level - 1) }
    }

    public static func key(of position: Coordinate) -> Int64 {
        interleave(column: finest.column(position.longitude), row: finest.row(position.latitude))
    }

    /// The number of keys in one cell. A key divided by this is its cell on this grid.
    public var keysPerCell: Int64 { 1 << Int64(2 * (Self.finestLevel - level)) }

    /// The keys inside one of this grid's cells.
    public func keys(in cell: Int64) -> ClosedRange<Int64> { cell * keysPerCell...(cell + 1) * keysPerCell - 1 }

    /// The region of one of this grid's cells.
    public func bounds(of cell: Int64) -> BoundingBox {
        var (column, row): (Int64, Int64) = (0, 0)
        for bit in 0..<Int64(level) {
            column |= (cell >> (2 * bit) & 1) << bit
            row |= (cell >> (2 * bit + 1) & 1) << bit
        }
        let height = 180 / Double(Int64(1) << Int64(level))
        let (west, south) = (Double(column) * 2 * height - 180, Double(row) * height - 90)
        return BoundingBox(uncheckedWest: west, south: south, east: west + 2 * height, north: south + height)
    }

    /// A few sorted runs of keys that hold every position in `box`, and some near it.
    public static func keyRanges(covering box: BoundingBox) -> [ClosedRange<Int64>] {
        keyRanges(covering: box, noFinerThan: finestLevel)
    }

    /// Sorted runs of keys that cover `box`, made of whole cells no finer than `level`.
    public static func keyRanges(covering box: BoundingBox, noFinerThan level: Int) -> [ClosedRange<Int64>] {
        let grid = CellGrid(covering: box, inAtMost: 16, noFinerThan: level)
        var ranges: [ClosedRange<Int64>] = []
        for cell in grid.cells(in: box).sorted() {
            var first = cell * grid.keysPerCell
            let last = first + grid.keysPerCell - 1
            if let previous = ranges.last, previous.upperBound + 1 >= first { first = ranges.removeLast().lowerBound }
            ranges.append(first...last)
        }
        return ranges
    }

    /// The cells that `box` touches.
    public func cells(in box: BoundingBox) -> [Int64] {
        box.parts.flatMap { part in
            columns(in: part).flatMap { column in rows(in: part).map { Self.interleave(column: column, row: $0) } }
        }
    }

    private func cellCount(in box: BoundingBox) -> Int64 {
        box.parts.reduce(0) { $0 + Int64(columns(in: $1).count) * Int64(rows(in: $1).count) }
    }

    private func columns(in part: BoundingBox) -> ClosedRange<Int64> { column(part.west)...column(part.east) }
    private func rows(in part: BoundingBox) -> ClosedRange<Int64> { row(part.south)...row(part.north) }
    private func column(_ longitude: Double) -> Int64 { index(at: (longitude + 180) / 360) }
    private func row(_ latitude: Double) -> Int64 { index(at: (latitude + 90) / 180) }

    private func index(at fraction: Double) -> Int64 {
        let count: Int64 = 1 << Int64(level)
        return min(Int64(fraction * Double(count)), count - 1)
    }

    private static func interleave(column: Int64, row: Int64) -> Int64 { spread(column) | spread(row) << 1 }

    /// Puts a zero between each two bits.
    private static func spread(_ index: Int64) -> Int64 {
        var bits = (index | index << 16) & 0x0000_FFFF_0000_FFFF
        bits = (bits | bits << 8) & 0x00FF_00FF_00FF_00FF
        bits = (bits | bits << 4) & 0x0F0F_0F0F_0F0F_0F0F
        bits = (bits | bits << 2) & 0x3333_3333_3333_3333
        return (bits | bits << 1) & 0x5555_5555_5555_5555
    }
}
