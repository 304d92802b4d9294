/// One recorded moment of a walk.
public struct PathPoint: Hashable, Sendable {
    public var position: Coordinate
    public var time: Timestamp
    /// A radius in metres.
    public var accuracy: Double?
    public var altitude: Double?
    /// Whether it came from an external receiver, and not from the phone.
    public var isFromReceiver: Bool
    /// Nothing is known of the way from the point before to this one.
    public var followsGap: Bool

    public init(
        position: Coordinate, time: Timestamp, accuracy: Double? = nil, altitude: Double? = nil,
        isFromReceiver: Bool = false, followsGap: Bool = false
    ) {
        self.position = position
        self.time = time
        self.accuracy = accuracy
        self.altitude = altitude
        self.isFromReceiver = isFromReceiver
        self.followsGap = followsGap
    }
}

extension [PathPoint] {
    /// The stretches between gaps.
    public var segments: [[PathPoint]] {
        var segments: [[PathPoint]] = []
        for point in self {
            if point.followsGap || segments.isEmpty { segments.append([]) }
            segments[segments.count - 1].append(point)
        }
        return segments
    }
}

/// What a recording does with a fix.
public enum PathStep: String, Sendable {
    case skip, point
    case pointAfterGap = "point_after_gap"
    /// The path has as many points as it may.
    case full

    /// Almost 14 hours at a point a second.
    public static let maxPoints = 50_000

    /// - Parameter elapsed: Seconds since the last point. It is negative if the clock was set back.
    public init(after pointCount: Int, elapsed: Double, interval: Double) {
        if pointCount >= Self.maxPoints {
            self = .full
        } else if pointCount == 0 {
            self = .point
        } else if elapsed < -10 || elapsed > interval + 10 {
            self = .pointAfterGap
        } else {
            // Fixes that come every second do not come exactly so.
            self = elapsed >= interval - 0.25 ? .point : .skip
        }
    }
}
