import CMath

/// A point in the Web Mercator projection, in widths of the world from its north-west corner.
public struct MapPoint: Hashable, Sendable {
    public let x: Double
    public let y: Double

    public init(x: Double, y: Double) { (self.x, self.y) = (x, y) }

    public init(_ position: Coordinate) {
        x = 0.5 + position.longitude / 360
        y = 0.5 - atanh(sin(min(max(position.latitude, -85.06), 85.06).radians)) / (2 * .pi)
    }

    func isWithin(_ distance: Double, of other: MapPoint) -> Bool {
        let across = abs(x - other.x)
        return abs(y - other.y) < distance && min(across, 1 - across) < distance
    }
}
