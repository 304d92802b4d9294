import CMath

/// A point on WGS 84, in degrees. It is always finite and in range.
public struct Coordinate: Hashable, Sendable {
    public static let latitudes = -90.0...90.0
    /// Wider than the world, because a map that is panned across the antimeridian reports such longitudes.
    public static let acceptedLongitudes = -360.0...360.0

    public let latitude: Double
    /// From -180 to 180.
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
}

public enum Earth {
    /// In metres.
    public static let meanRadius = 6_371_008.8
    public static let metresPerDegreeOfLatitude = meanRadius * .pi / 180

    // The WGS 84 ellipsoid.
    static let equatorialRadius = 6_378_137.0
    static let flattening = 1 / 298.257_223_563
    static let eccentricitySquared = flattening * (2 - flattening)

    /// The radius of curvature from east to west.
    static func primeVerticalRadius(at latitude: Double) -> Double {
        equatorialRadius / (1 - eccentricitySquared * sin(latitude.radians) * sin(latitude.radians)).squareRoot()
    }
}

/// The same meridian, from -180 to 180. A value already in that range is returned unchanged.
func wrapped(longitude: Double) -> Double {
    abs(longitude) <= 180 ? longitude : longitude.remainder(dividingBy: 360)
}

extension Double {
    var radians: Double { self * .pi / 180 }
    var degrees: Double { self * 180 / .pi }
    /// The same direction, from 0 up to 360 degrees.
    var asBearing: Double { (truncatingRemainder(dividingBy: 360) + 360).truncatingRemainder(dividingBy: 360) }
}
