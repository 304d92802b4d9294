/// The least and greatest latitudes and longitudes of some points. Unlike a `BoundingBox`, it never wraps.
struct Extent: Sendable {
    /// Where an extent lies, as seen along the meridian from a position to the north pole.
    enum Side {
        /// No edge between its points crosses that line.
        case clear
        /// It straddles the meridian, wholly north of the position.
        case north
        /// Only its edges can tell.
        case around
    }

    /// Degrees by which latitudes are widened, to cover the rounding of a point along an edge.
    private static let margin = 1e-11
    /// In a wider extent, an edge may run the other way round the globe.
    private static let maxWidth = 90.0

    private var (west, south, east, north) = (180.0, 90.0, -180.0, -90.0)

    init(around points: ArraySlice<Coordinate>) {
        for point in points {
            (west, east) = (min(west, point.longitude), max(east, point.longitude))
            (south, north) = (min(south, point.latitude), max(north, point.latitude))
        }
    }

    mutating func add(_ other: Extent) {
        (west, east) = (min(west, other.west), max(east, other.east))
        (south, north) = (min(south, other.south), max(north, other.north))
    }

    func side(of position: Coordinate) -> Side {
        guard east - west < Self.maxWidth else { return .around }
        guard north + Self.margin >= position.latitude, wrapped(longitude: west - position.longitude) <= 0,
            wrapped(longitude: east - position.longitude) > 0
        else { return .clear }
        return south - Self.margin > position.latitude ? .north : .around
    }
}

/// A binary tree over a list of extents, in which each branch has the extent of its leaves.
struct ExtentTree: Sendable {
    struct Branch {
        fileprivate let index: Int
        let leaves: Range<Int>

        /// Nil for a single leaf.
        var halves: (Branch, Branch)? {
            let count = leaves.count / 2
            guard count > 0 else { return nil }
            let middle = leaves.lowerBound + count
            return (
                Branch(index: index + 1, leaves: leaves.lowerBound..<middle),
                Branch(index: index + 2 * count, leaves: middle..<leaves.upperBound)
            )
        }
    }

    let root: Branch
    /// The branches' extents, each followed by those of its halves.
    private var extents: [Extent] = []

    init(_ leaves: [Extent]) {
        root = Branch(index: 0, leaves: leaves.indices)
        guard !leaves.isEmpty else { return }
        extents.reserveCapacity(2 * leaves.count - 1)
        append(root, of: leaves)
    }

    subscript(branch: Branch) -> Extent { extents[branch.index] }

    /// Whether `test` holds for one of the leaves whose rings could contain the position.
    func hasLeaf(around position: Coordinate, where test: (Int) -> Bool) -> Bool {
        !extents.isEmpty && hasLeaf(in: root, around: position, where: test)
    }

    private func hasLeaf(in branch: Branch, around position: Coordinate, where test: (Int) -> Bool) -> Bool {
        guard self[branch].side(of: position) == .around else { return false }
        guard let (left, right) = branch.halves else { return test(branch.leaves.lowerBound) }
        return hasLeaf(in: left, around: position, where: test) || hasLeaf(in: right, around: position, where: test)
    }

    private mutating func append(_ branch: Branch, of leaves: [Extent]) {
        extents.append(leaves[branch.leaves.lowerBound])
        guard let (left, right) = branch.halves else { return }
        for half in [left, right] {
            append(half, of: leaves)
            extents[branch.index].add(self[half])
        }
    }
}
