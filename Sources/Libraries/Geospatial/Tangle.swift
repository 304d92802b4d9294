/// Tells whether a repair would cost too much. GEOS keeps every crossing of two edges in memory, and a few thousand
/// edges can have millions.
enum Tangle {
    private typealias Edge = (west: SIMD2<Double>, east: SIMD2<Double>)

    private static let maxCrossings = 10_000
    private static let maxComparisons = 300_000_000

    /// Sweeps from west to east, and compares each edge with those that span the same longitudes.
    static func isTangled(_ rings: [[SIMD2<Double>]]) -> Bool {
        let edges: [Edge] = rings.flatMap { zip($0, $0.dropFirst()).map { $0.x <= $1.x ? ($0, $1) : ($1, $0) } }
        var (open, crossings, comparisons) = ([Edge](), 0, 0)
        for edge in edges.sorted(by: { $0.west.x < $1.west.x }) {
            open.removeAll { $0.east.x < edge.west.x }
            crossings += open.count { straddles($0, edge) && straddles(edge, $0) }
            comparisons += open.count
            if crossings > maxCrossings || comparisons > maxComparisons { return true }
            open.append(edge)
        }
        return false
    }

    /// Whether the edge's ends lie on opposite sides of the line through `other`.
    private static func straddles(_ edge: Edge, _ other: Edge) -> Bool {
        func side(_ point: SIMD2<Double>) -> Double {
            (other.east.x - other.west.x) * (point.y - other.west.y) - (other.east.y - other.west.y)
                * (point.x - other.west.x)
        }
        return side(edge.west) * side(edge.east) < 0
    }
}
