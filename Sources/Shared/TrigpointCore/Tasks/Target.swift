/// Where a task's photos are to be taken.
public enum Target: Hashable, Sendable {
    case point(Coordinate)
    case area(Outline)

    /// The geodesic to the point, or to the nearest edge of the area. Nil inside the area.
    public func way(from position: Coordinate) -> Geodesic? {
        switch self {
        case .point(let point): Geodesic(from: position, to: point)
        case .area(let outline): outline.contains(position) ? nil : outline.wayToEdge(from: position)
        }
    }

    /// The angle in degrees by which a heading misses the target. Zero inside the area.
    public func angle(from position: Coordinate, offHeading heading: Double) -> Double {
        switch self {
        case .point(let point): abs(wrapped(longitude: Geodesic(from: position, to: point).bearing - heading))
        case .area(let outline): outline.contains(position) ? 0 : outline.angle(from: position, offHeading: heading)
        }
    }
}
