extension Coordinate {
    /// Computes a centre that outliers do not move, by peeling off convex hulls and averaging the corners of the last.
    /// Fails if there are no positions.
    public init?(centroidOf positions: [Coordinate]) {
        guard let origin = positions.first else { return nil }
        // Offsets from the first position, so that the antimeridian needs no special case.
        var rest = positions.map {
            Offset(x: wrapped(longitude: $0.longitude - origin.longitude), y: $0.latitude - origin.latitude)
        }
        rest.sort { ($0.x, $0.y) < ($1.x, $1.y) }
        while case let corners = hull(of: rest), corners.count < rest.count {
            for corner in corners.sorted(by: >) { rest.remove(at: corner) }
        }
        let count = Double(rest.count)
        self.init(
            uncheckedLatitude: min(max(origin.latitude + rest.reduce(0) { $0 + $1.y } / count, -90), 90),
            longitude: wrapped(longitude: origin.longitude + rest.reduce(0) { $0 + $1.x } / count))
    }
}

private struct Offset {
    let x: Double
    let y: Double
}

/// The indices of the convex hull of sorted points, by Andrew's monotone chain. A point on an edge is not a corner.
private func hull(of points: [Offset]) -> [Int] {
    guard points.count > 2 else { return Array(points.indices) }
    func chain(_ order: [Int]) -> [Int] {
        var corners: [Int] = []
        for index in order {
            while corners.count >= 2 {
                let (a, b, c) = (points[corners[corners.count - 2]], points[corners[corners.count - 1]], points[index])
                if (b.x - a.x) * (c.y - a.y) > (b.y - a.y) * (c.x - a.x) { break }
                corners.removeLast()
            }
            corners.append(index)
        }
        return corners
    }
    let lower = chain(Array(points.indices))
    // Rounding can make a point that is nearly on an edge a corner of both chains.
    return lower + chain(points.indices.reversed()).filter { !lower.contains($0) }
}
