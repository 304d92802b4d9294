/// What a recording does with a fix.
public enum PathStep: String, Sendable {
    case skip, point
    case pointAfterGap = "point_after_gap"
    /// The path already has `maxPoints` points.
    case full

    /// The most points in a path: almost 14 hours at one point a second.
    public static let maxPoints = 50_000

    /// Decides what to do with the next fix.
    ///
    /// - Parameter elapsed: Seconds since the last point. It is negative if the clock was set back.
    public init(after pointCount: Int, elapsed: Double, interval: Double) {
        if pointCount >= Self.maxPoints {
            self = .full
        } else if pointCount == 0 {
            self = .point
        } else if elapsed < -10 || elapsed > interval + 10 {
            self = .pointAfterGap
        } else {
            // Allow for jitter in the timing of fixes.
            self = elapsed >= interval - 0.25 ? .point : .skip
        }
    }
}
