/// Tells a slow link from a client that drips a body only to hold its connection open.
struct Pace {
    /// Far below the worst mobile link.
    private static let minimumBytesPerSecond = 200

    private let timeout: Duration
    private var deadline: ContinuousClock.Instant

    init(_ timeout: Duration) {
        self.timeout = timeout
        deadline = .now + timeout
    }

    /// Time that the server itself took does not count against the client.
    mutating func restart() { deadline = .now + timeout }

    /// False when the client is too slow. Bytes that are only being skipped buy no time, so an endless body ends.
    mutating func record(_ byteCount: Int, isWanted: Bool) -> Bool {
        let now = ContinuousClock.now
        if isWanted { deadline = min(deadline + .seconds(byteCount) / Self.minimumBytesPerSecond, now + timeout) }
        return now <= deadline
    }
}
