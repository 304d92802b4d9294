import CMath

/// A closed line. It may run either way round, across the antimeridian or around a pole.
public struct Ring: Hashable, Sendable {
    /// The radius of the sphere that has the ellipsoid's surface area.
    private static let authalicRadius = 6_371_007.180_918

    /// The ring's points. The last equals the first.
    public let points: [Coordinate]

    /// Creates a ring, closing the line if it is open. Fails for fewer than three corners.
    public init?(_ corners: [Coordinate]) {
        points = corners.first == corners.last ? corners : corners + corners.prefix(1)
        guard points.count >= 4 else { return nil }
    }

    /// The area in square metres on the ellipsoid, of the smaller of the two parts into which the ring cuts the globe.
    public var area: Double {
        var excess = 0.0
        for (start, end) in edges {
            let (first, second) = (Self.tanOfHalfAuthalic(start.latitude), Self.tanOfHalfAuthalic(end.latitude))
            let half = wrapped(longitude: end.longitude - start.longitude).radians / 2
            excess += 2 * atan2(sin(half) * (first + second), cos(half) * (1 + first * second))
        }
        let enclosed = circlesAPole ? abs(2 * .pi - abs(excess)) : abs(excess)
        return min(enclosed, 4 * .pi - enclosed) * Self.authalicRadius * Self.authalicRadius
    }

    /// Whether the position is inside. It counts the edges between the position and the north pole.
    public func contains(_ position: Coordinate) -> Bool {
        var isInside = holdsNorthPole
        for (start, end) in edges where Self.edge(from: start, to: end, isNorthOf: position) { isInside.toggle() }
        return isInside
    }

    /// Whether an edge passes between the position and the north pole.
    static func edge(from start: Coordinate, to end: Coordinate, isNorthOf position: Coordinate) -> Bool {
        let (from, to) = (start.degreesEast(of: position), end.degreesEast(of: position))
        guard (from > 0) != (to > 0), abs(to - from) < 180 else { return false }
        return start.latitude + (end.latitude - start.latitude) * from / (from - to) > position.latitude
    }

    var holdsNorthPole: Bool { circlesAPole && points.reduce(0) { $0 + $1.latitude } > 0 }

    var edges: Zip2Sequence<[Coordinate], ArraySlice<Coordinate>> { zip(points, points.dropFirst()) }

    var circlesAPole: Bool { abs(edges.reduce(0) { $0 + wrapped(longitude: $1.1.longitude - $1.0.longitude) }) > 180 }

    /// The tangent of half the authalic latitude, which maps the ellipsoid onto a sphere and preserves areas.
    private static func tanOfHalfAuthalic(_ latitude: Double) -> Double {
        let (angle, e2) = (latitude.radians, Earth.eccentricitySquared)
        let (e4, e6) = (e2 * e2, e2 * e2 * e2)
        let second: Double = e2 / 3 + 31 * e4 / 180 + 59 * e6 / 560
        let fourth: Double = 17 * e4 / 360 + 61 * e6 / 1260
        let sixth: Double = 383 * e6 / 45360
        let half = (angle - second * sin(2 * angle) + fourth * sin(4 * angle) - sixth * sin(6 * angle)) / 2
        return sin(half) / cos(half)
    }
}
