/// A direction in the sky, in degrees.
public struct SkyDirection: Hashable, Sendable {
    /// The angle clockwise from true north.
    public let azimuth: Double
    /// The angle above the horizon.
    public let elevation: Double

    public init(azimuth: Double, elevation: Double) { (self.azimuth, self.elevation) = (azimuth, elevation) }

    public func angle(to other: SkyDirection) -> Double {
        let one = Coordinate(uncheckedLatitude: elevation, longitude: azimuth)
        let two = Coordinate(uncheckedLatitude: other.elevation, longitude: other.azimuth)
        return one.distance(to: two) / Earth.metresPerDegreeOfLatitude
    }
}
