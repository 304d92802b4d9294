import CMath

/// A point on WGS 84, in degrees. It is always finite and in range.
public struct Coordinate: Hashable, Sendable {
    public static let latitudes = -90.0...90.0
    /// The longitudes that `init` accepts. They exceed ±180, because a map that is panned across the antimeridian
    /// reports such values.
    public static let acceptedLongitudes = -360.0...360.0

    public let latitude: Double
    /// The longitude, from -180 to 180.
    public let longitude: Double

    public init?(latitude: Double, longitude: Double) {
        guard Self.latitudes.contains(latitude), Self.acceptedLongitudes.contains(longitude) else { return nil }
        self.init(uncheckedLatitude: latitude, longitude: wrapped(longitude: longitude))
    }

    init(uncheckedLatitude latitude: Double, longitude: Double) {
        self.latitude = latitude
        self.longitude = longitude
    }

    /// The great-circle distance in metres, on a sphere: within 0.6% of the distance on the ellipsoid.
    public func distance(to other: Coordinate) -> Double {
        let north = sin((other.latitude - latitude).radians / 2)
        let east = sin((other.longitude - longitude).radians / 2)
        let haversine = min(1, north * north + cos(latitude.radians) * cos(other.latitude.radians) * east * east)
        return 2 * Earth.meanRadius * atan2(haversine.squareRoot(), (1 - haversine).squareRoot())
    }

    /// The difference in longitude, the shorter way round.
    func degreesEast(of other: Coordinate) -> Double { wrapped(longitude: longitude - other.longitude) }
}
