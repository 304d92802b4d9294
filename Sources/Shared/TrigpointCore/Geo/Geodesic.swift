import CMath

/// The shortest path between two points on the WGS 84 ellipsoid, by Vincenty's inverse formula.
public struct Geodesic: Hashable, Sendable {
    /// The length in metres. For nearly antipodal points, where the formula does not converge, it is the length on a
    /// sphere.
    public let length: Double
    /// The bearing at the start, in degrees clockwise from true north.
    public let bearing: Double

    public init(from start: Coordinate, to end: Coordinate) {
        let flattening = Earth.flattening
        let (sinU1, cosU1) = Self.reduced(start.latitude)
        let (sinU2, cosU2) = Self.reduced(end.latitude)
        let eastwards = wrapped(longitude: end.longitude - start.longitude).radians
        var (lambda, direction) = (eastwards, 0.0)

        for _ in 0..<100 {
            let (east, north) = (cosU2 * sin(lambda), cosU1 * sinU2 - sinU1 * cosU2 * cos(lambda))
            direction = atan2(east, north).degrees.asBearing
            let sinSigma = (east * east + north * north).squareRoot()
            guard sinSigma > 0 else { break }
            let cosSigma = sinU1 * sinU2 + cosU1 * cosU2 * cos(lambda)
            let sigma = atan2(sinSigma, cosSigma)
            let sinAlpha = cosU1 * east / sinSigma
            let cos2Alpha = 1 - sinAlpha * sinAlpha
            let cosMid = cos2Alpha > 1e-15 ? cosSigma - 2 * sinU1 * sinU2 / cos2Alpha : 0
            let c = flattening / 16 * cos2Alpha * (4 + flattening * (4 - 3 * cos2Alpha))
            let bend = cosMid + c * cosSigma * (2 * cosMid * cosMid - 1)
            let next = eastwards + (1 - c) * flattening * sinAlpha * (sigma + c * sinSigma * bend)
            if abs(next - lambda) <= 1e-12 * abs(next) {
                (length, bearing) = (Self.length(ofArc: sigma, cos2Alpha: cos2Alpha, cosMid: cosMid), direction)
                return
            }
            lambda = next
        }
        (length, bearing) = (start.distance(to: end), direction)
    }

    private static func reduced(_ latitude: Double) -> (sin: Double, cos: Double) {
        let angle = atan2((1 - Earth.flattening) * sin(latitude.radians), cos(latitude.radians))
        return (sin(angle), cos(angle))
    }

    private static func length(ofArc sigma: Double, cos2Alpha: Double, cosMid: Double) -> Double {
        let u2 = cos2Alpha * Earth.eccentricitySquared / (1 - Earth.eccentricitySquared)
        let a: Double = 1 + u2 / 16384 * (4096 + u2 * (u2 * (320 - 175 * u2) - 768))
        let b: Double = u2 / 1024 * (256 + u2 * (u2 * (74 - 47 * u2) - 128))
        let (sinSigma, mid2) = (sin(sigma), cosMid * cosMid)
        let third: Double = b / 6 * cosMid * (4 * sinSigma * sinSigma - 3) * (4 * mid2 - 3)
        let shortfall: Double = b * sinSigma * (cosMid + b / 4 * (cos(sigma) * (2 * mid2 - 1) - third))
        return Earth.equatorialRadius * (1 - Earth.flattening) * a * (sigma - shortfall)
    }
}

extension [Coordinate] {
    /// The length of the line through these positions, in metres on the ellipsoid.
    public var geodesicLength: Double {
        zip(self, dropFirst()).reduce(0) { $0 + Geodesic(from: $1.0, to: $1.1).length }
    }
}
