import CMath

public enum Earth {
    /// The mean radius in metres.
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
