import CMath

extension ElementSet {
    /// The Earth's gravitational parameter, in m³/s².
    private static let gravity = 3.986_008e14
    /// The J2 coefficient, which describes the Earth's equatorial bulge.
    private static let j2 = 1.082_616e-3

    /// Whether `direction(from:at:)` is accurate for this orbit. It ignores drag, which affects lower orbits, and the
    /// Moon, which affects long ones.
    public var isPredictable: Bool { (0.9...6.4).contains(revolutionsPerDay) && eccentricity < 0.25 }

    /// The satellite's direction in the sky, by Kepler's equation and the drift that the Earth's bulge causes.
    public func direction(from observer: Coordinate, at time: Timestamp) -> SkyDirection {
        let (x, y, z) = position(after: (Double(time.milliseconds) - Double(epoch.milliseconds)) / 1000)
        let daysSinceJ2000 = Double(time.milliseconds) / 86_400_000 - 10_957.5
        let siderealAngle = (280.460_618_37 + 360.985_647_366_29 * daysSinceJ2000 + observer.longitude).radians
        let (sinLatitude, cosLatitude) = (sin(observer.latitude.radians), cos(observer.latitude.radians))
        let radius = Earth.primeVerticalRadius(at: observer.latitude)

        let east = y * cos(siderealAngle) - x * sin(siderealAngle)
        let outwards = x * cos(siderealAngle) + y * sin(siderealAngle) - radius * cosLatitude
        let polewards = z - radius * (1 - Earth.eccentricitySquared) * sinLatitude
        let north = polewards * cosLatitude - outwards * sinLatitude
        let up = polewards * sinLatitude + outwards * cosLatitude
        return SkyDirection(
            azimuth: atan2(east, north).degrees.asBearing,
            elevation: atan2(up, (east * east + north * north).squareRoot()).degrees)
    }

    /// The satellite's position in metres from the Earth's centre, with x towards the equinox and z towards the pole.
    private func position(after seconds: Double) -> (x: Double, y: Double, z: Double) {
        let motion = revolutionsPerDay * 2 * .pi / 86_400
        let (axis, roundness) = (cbrt(Self.gravity / (motion * motion)), 1 - eccentricity * eccentricity)
        let (nearness, cosI) = (Earth.equatorialRadius / (axis * roundness), cos(inclination))
        let drift = 0.75 * Self.j2 * nearness * nearness * motion * seconds
        let node = ascendingNode - 2 * drift * cosI
        let perigee = argumentOfPerigee + drift * (5 * cosI * cosI - 1)

        let mean = meanAnomaly + motion * seconds
        var anomaly = mean
        for _ in 0..<8 { anomaly -= (anomaly - eccentricity * sin(anomaly) - mean) / (1 - eccentricity * cos(anomaly)) }
        let distance = axis * (1 - eccentricity * cos(anomaly))
        let angle = perigee + atan2(roundness.squareRoot() * sin(anomaly), cos(anomaly) - eccentricity)
        let (alongNode, acrossNode) = (distance * cos(angle), distance * sin(angle))
        return (
            alongNode * cos(node) - acrossNode * cosI * sin(node),
            alongNode * sin(node) + acrossNode * cosI * cos(node),
            acrossNode * sin(inclination)
        )
    }
}
