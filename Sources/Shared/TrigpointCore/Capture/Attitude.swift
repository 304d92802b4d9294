import CMath

/// The direction in which a phone's rear camera points, whether the phone is held in portrait or landscape.
public struct Attitude: Hashable, Sendable {
    /// Degrees clockwise from north, from 0 up to 360. Nil when the camera points almost straight down or up.
    public let azimuth: Double?
    /// Degrees from straight down: 90 is the horizon.
    public let tilt: Double

    /// Computes the direction from the angles of a W3C device orientation event, in degrees.
    ///
    /// - Parameter alpha: Nil unless it is measured from north.
    /// - Parameter compassHeading: What iOS gives instead: the heading of the phone as if it were held in portrait.
    public init?(alpha: Double?, beta: Double, gamma: Double, compassHeading: Double? = nil) {
        guard beta.isFinite, gamma.isFinite else { return nil }
        let (sinB, cosB, sinG, cosG) = (sin(beta.radians), cos(beta.radians), sin(gamma.radians), cos(gamma.radians))
        let down = cosB * cosG
        tilt = Self.tenths(atan2((1 - down * down).squareRoot(), down).degrees)

        var heading: Double?
        if let compassHeading, compassHeading.isFinite, compassHeading >= 0 {
            // From gravity, not from the screen, whose rotation may be locked.
            let quarterTurns = (atan2(-cosB * sinG, sinB).degrees / 90).rounded()
            heading = compassHeading + 90 * quarterTurns
        } else if let alpha, alpha.isFinite {
            let (sinA, cosA) = (sin(alpha.radians), cos(alpha.radians))
            heading = atan2(-cosA * sinG - sinA * sinB * cosG, cosA * sinB * cosG - sinA * sinG).degrees
        }
        // Rounded first, so that a heading just west of north is 0 and not 360.
        azimuth = (10...170).contains(tilt) ? heading.map { Self.tenths(Self.wrapped(Self.tenths($0))) } : nil
    }

    private static func tenths(_ degrees: Double) -> Double { (degrees * 10).rounded() / 10 }

    private static func wrapped(_ degrees: Double) -> Double { abs(degrees - 360 * (degrees / 360).rounded(.down)) }
}
