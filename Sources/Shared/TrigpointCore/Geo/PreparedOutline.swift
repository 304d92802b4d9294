/// An outline that is indexed for testing many positions. It gives exactly the answers of `Outline.contains`, but
/// looks only at the edges near each position.
public struct PreparedOutline: Sendable {
    /// The same box as `Outline.bounds`.
    public let bounds: BoundingBox
    private let polygons: [(outer: PreparedRing, holes: [PreparedRing], holeTree: ExtentTree)]
    private let tree: ExtentTree

    public init(_ outline: Outline) {
        bounds = outline.bounds
        polygons = Self.neighboursTogether(outline.polygons) { $0[0] }.map { rings in
            let holes = Self.neighboursTogether(Array(rings.dropFirst())) { $0 }.map(PreparedRing.init)
            return (PreparedRing(rings[0]), holes, ExtentTree(holes.map { $0.extent }))
        }
        tree = ExtentTree(polygons.map { $0.outer.extent })
    }

    public func contains(_ position: Coordinate) -> Bool {
        tree.hasLeaf(around: position) { index in
            let (outer, holes, holeTree) = polygons[index]
            return outer.contains(position) && !holeTree.hasLeaf(around: position) { holes[$0].contains(position) }
        }
    }

    /// Sorts along the Z-order curve, so that each branch of a tree covers a small region.
    private static func neighboursTogether<Item>(_ items: [Item], ring: (Item) -> Ring) -> [Item] {
        items.map { (key: CellGrid.key(of: ring($0).points[0]), item: $0) }.sorted { $0.key < $1.key }.map { $0.item }
    }
}

/// A ring with a tree over its runs of edges.
private struct PreparedRing: Sendable {
    private static let edgesInRun = 8

    private let points: [Coordinate]
    private let holdsNorthPole: Bool
    private let tree: ExtentTree

    init(_ ring: Ring) {
        (points, holdsNorthPole) = (ring.points, ring.holdsNorthPole)
        tree = ExtentTree(
            stride(from: 0, to: ring.points.count - 1, by: Self.edgesInRun).map {
                Extent(around: ring.points[$0...min($0 + Self.edgesInRun, ring.points.count - 1)])
            })
    }

    var extent: Extent { tree[tree.root] }

    func contains(_ position: Coordinate) -> Bool { holdsNorthPole != passesOddly(tree.root, northOf: position) }

    /// Whether an odd number of a branch's edges pass between the position and the north pole.
    private func passesOddly(_ branch: ExtentTree.Branch, northOf position: Coordinate) -> Bool {
        let first = branch.leaves.lowerBound * Self.edgesInRun
        let last = min(branch.leaves.upperBound * Self.edgesInRun, points.count - 1)
        switch tree[branch].side(of: position) {
        case .clear: return false
        case .north:
            // However the line winds, it crosses the meridian an odd number of times if it ends on the other side.
            return (points[first].degreesEast(of: position) > 0) != (points[last].degreesEast(of: position) > 0)
        case .around:
            if let (left, right) = branch.halves {
                return passesOddly(left, northOf: position) != passesOddly(right, northOf: position)
            }
            var isOdd = false
            for index in first..<last where Ring.edge(from: points[index], to: points[index + 1], isNorthOf: position) {
                isOdd.toggle()
            }
            return isOdd
        }
    }
}
