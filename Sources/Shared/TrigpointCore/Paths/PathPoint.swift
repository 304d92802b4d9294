/// One recorded point of a walk.
public struct PathPoint: Hashable, Sendable {
    public var position: Coordinate
    public var time: Timestamp
    /// The accuracy, as a radius in metres.
    public var accuracy: Double?
    public var altitude: Double?
    /// Whether it came from an external receiver, and not from the phone.
    public var isFromReceiver: Bool
    /// Whether recording was interrupted between the previous point and this one.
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
