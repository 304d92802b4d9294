import CMath

/// The shape of a piece of land: one or more polygons, each an outer ring followed by its holes.
public struct Outline: Hashable, Sendable {
    public let polygons: [[Ring]]

    /// Creates an outline, or fails if there is no ring.
    public init?(polygons: [[Ring]]) {
        self.polygons = polygons.filter { !$0.isEmpty }
        guard !self.polygons.isEmpty else { return nil }
    }

    public init(_ ring: Ring) { polygons = [[ring]] }

    public var rings: [Ring] { polygons.flatMap { $0 } }

    /// The area in square metres on the ellipsoid, without the holes.
    public var area: Double {
        polygons.reduce(0) { sum, rings in sum + max(rings.dropFirst().reduce(rings[0].area) { $0 - $1.area }, 0) }
    }

    /// The perimeter in metres on the ellipsoid, including the holes' edges.
    public var perimeter: Double { rings.reduce(0) { $0 + $1.points.geodesicLength } }

    public var bounds: BoundingBox {
        let box = BoundingBox(around: polygons.flatMap { $0[0].points }) ?? .world
        guard polygons.contains(where: { $0[0].circlesAPole }) else { return box }
        let isNorthern = box.north + box.south > 0
        return BoundingBox(
            uncheckedWest: -180, south: isNorthern ? box.south : -90, east: 180, north: isNorthern ? 90 : box.north)
    }

    public func contains(_ position: Coordinate) -> Bool {
        polygons.contains { $0[0].contains(position) && !$0.dropFirst().contains { $0.contains(position) } }
    }

    /// The geodesic to the nearest point of any edge, from inside or outside.
    public func wayToEdge(from position: Coordinate) -> Geodesic {
        let (plane, here) = (LocalPlane(at: position), LocalPlane.Point(east: 0, north: 0))
        var nearest = plane.point(polygons[0][0].points[0])
        for ring in rings {
            for (start, end) in ring.edges {
                // An edge on the far side of the globe would be drawn right across the plane.
                let turn = wrapped(longitude: start.longitude - position.longitude)
                guard abs(turn - wrapped(longitude: end.longitude - position.longitude)) < 180 else { continue }
                let candidate = here.nearest(onSegmentFrom: plane.point(start), to: plane.point(end))
                if candidate.dot(candidate) < nearest.dot(nearest) { nearest = candidate }
            }
        }
        return Geodesic(from: position, to: plane.coordinate(nearest))
    }

    /// The least angle in degrees between a heading and any part of the edge. Zero when it points at the edge.
    public func angle(from position: Coordinate, offHeading heading: Double) -> Double {
        let plane = LocalPlane(at: position)
        func offset(_ corner: Coordinate) -> Double {
            let point = plane.point(corner)
            return wrapped(longitude: atan2(point.east, point.north).degrees - heading)
        }
        var least = 180.0
        for ring in rings {
            for (start, end) in ring.edges {
                let (from, to) = (offset(start), offset(end))
                if from * to <= 0, abs(from - to) < 180 { return 0 }
                least = min(least, abs(from))
            }
        }
        return least
    }
}
