import TrigpointCore

extension [PathPoint] {
    /// The positions of a line. A line needs two, so a single point is repeated.
    var asLine: [Coordinate] { (count == 1 ? self + self : self).map(\.position) }
}

extension Outline {
    /// The polygons with outer rings anticlockwise and holes clockwise, as RFC 7946 and KML require.
    var withRFC7946Winding: [[[Coordinate]]] {
        polygons.map { rings in
            rings.enumerated().map { index, ring in
                let turning = zip(ring.points, ring.points.dropFirst()).reduce(0) {
                    $0 + ($1.0.longitude - $1.1.longitude).remainder(dividingBy: 360) * ($1.0.latitude + $1.1.latitude)
                }
                return (turning > 0) == (index == 0) ? ring.points : ring.points.reversed()
            }
        }
    }
}

extension Double {
    /// The shortest text that reads back the same, but never with an exponent, which GPX does not allow.
    var plainDegrees: String { self != 0 && abs(self) < 1e-4 ? fixed(9) : description }
}
