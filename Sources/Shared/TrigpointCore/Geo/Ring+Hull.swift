extension Ring {
    /// The convex outline of positions within one town, about `margin` metres clear of them, running anticlockwise.
    public init?(around positions: [Coordinate], margin: Double) {
        guard let origin = positions.first else { return nil }
        let plane = LocalPlane(at: origin)
        let widened = Self.hull(of: positions.map { plane.point($0) }).flatMap { corner in
            (0..<8).map { corner.moved(by: .init(bearing: Double($0) * 45, length: 1), times: margin) }
        }
        self.init(Self.hull(of: widened).map { plane.coordinate($0) })
    }

    /// The convex hull, by Andrew's monotone chain.
    private static func hull(of points: [LocalPlane.Point]) -> [LocalPlane.Point] {
        guard points.count > 1 else { return points }
        func side(_ ordered: [LocalPlane.Point]) -> ArraySlice<LocalPlane.Point> {
            var chain: [LocalPlane.Point] = []
            for point in ordered {
                while chain.count > 1, case let last = chain[chain.count - 1],
                    (last - chain[chain.count - 2]).cross(point - last) <= 0
                {
                    chain.removeLast()
                }
                chain.append(point)
            }
            return chain.dropLast()
        }
        let ordered = points.sorted { ($0.east, $0.north) < ($1.east, $1.north) }
        return Array(side(ordered) + side(ordered.reversed()))
    }
}
