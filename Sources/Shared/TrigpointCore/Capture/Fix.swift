/// One position from a receiver.
public struct Fix: Hashable, Sendable {
    public let position: Coordinate
    /// The accuracy, as a radius in metres.
    public let accuracy: Double
    public let altitude: Double?
    /// The time, by the receiver's clock.
    public let time: Timestamp

    public init?(position: Coordinate, accuracy: Double, altitude: Double? = nil, time: Timestamp) {
        guard accuracy.isFinite, accuracy >= 0 else { return nil }
        self.position = position
        self.accuracy = accuracy
        self.altitude = altitude?.isFinite == true ? altitude : nil
        self.time = time
    }
}
