import CMath

/// The direction in which a phone's rear camera points, whether the phone is held in portrait or landscape.
public struct Attitude: Hashable, Sendable {
    /// Degrees clockwise from north, from 0 up to 360. Nil when the camera points almost straight down or up.
    public let azimuth: Double?
    /// Degrees from straight down: 90 is the horizon.
    public let tilt: Double
    /// How the phone is held: the quarter turns counter-clockwise from portrait, from 0 to 3. Nil when it lies almost
    /// flat or is held diagonally.
    public let hold: Int?

    /// Computes the direction from the angles of a W3C device orientation event, in degrees.
    ///
    /// - Parameter alpha: Nil unless it is measured from north.
    /// - Parameter compassHeading: What iOS gives instead: the heading of the phone as if it were held in portrait.
    /// - Parameter compassAccuracy: iOS's estimate of that heading's error. It is negative when there is no heading.
    public init?(
        alpha: Double?, beta: Double, gamma: Double, compassHeading: Double? = nil, compassAccuracy: Double? = nil
    ) {
        guard beta.isFinite, gamma.isFinite else { return nil }
        let (sinB, cosB, sinG, cosG) = (sin(beta.radians), cos(beta.radians), sin(gamma.radians), cos(gamma.radians))
        let down = cosB * cosG
        tilt = Self.tenths(atan2((1 - down * down).squareRoot(), down).degrees)

        // From gravity, not from the screen, whose rotation may be locked.
        let roll = atan2(-cosB * sinG, sinB).degrees
        let quarterTurns = (roll / 90).rounded()
        hold = (25...155).contains(tilt) && abs(roll - 90 * quarterTurns) <= 35 ? Int(quarterTurns) & 3 : nil

        var heading: Double?
        if let compassHeading, compassHeading.isFinite {
            let isValid = compassHeading >= 0 && !(compassAccuracy ?? 0 < 0)
            heading = isValid ? compassHeading + 90 * quarterTurns : nil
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
