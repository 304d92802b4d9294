/// Enforces a minimum upload rate, so that a client cannot hold a connection open by sending its body very slowly.
struct UploadRateMonitor {
    /// Far below the rate of the worst mobile connection.
    private static let minimumBytesPerSecond = 200

    private let timeout: Duration
    private var deadline: ContinuousClock.Instant

    init(_ timeout: Duration) {
        self.timeout = timeout
        deadline = .now + timeout
    }

    /// Restarts the deadline, so that time spent in the server does not count against the client.
    mutating func restart() { deadline = .now + timeout }

    /// Records received bytes, and returns false if the client is too slow. Discarded bytes do not extend the deadline,
    /// so an endless body times out.
    mutating func record(_ byteCount: Int, isWanted: Bool) -> Bool {
        let now = ContinuousClock.now
        if isWanted { deadline = min(deadline + .seconds(byteCount) / Self.minimumBytesPerSecond, now + timeout) }
        return now <= deadline
    }
}
