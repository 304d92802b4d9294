extension Outbox {
    public struct SendOptions: Sendable {
        /// How many reports are sent at once.
        public var parallelism = 3
        /// The wait after a first failure. It doubles with each further one, up to `longestDelay`.
        public var firstDelay = Duration.seconds(1)
        public var longestDelay = Duration.minutes(5)
        /// How long to keep trying without progress. Nil is for ever; zero tries what is due once.
        public var patience: Duration?

        /// The ids of the only items to send, or nil to send all.
        package var only: Set<Report.ID>?
        /// Whether a report on the server with the item's id and photos counts as its receipt, whatever its text. Use
        /// it for ids that are derived from the photos.
        package var acceptsExistingReports = false
        /// Whether to set `sentAt`. Turn it off for reports from another device, whose clock may differ from this
        /// one's.
        package var setsSentAt = true

        public init() {}

        /// The upper limit of any wait, whatever a server asks for.
        static let longestWait = Duration.hours(1)

        /// The wait before the next attempt. It is a random half to all of the nominal delay, so that phones which
        /// failed together do not retry together.
        func delay(afterSetbacks count: Int, retryAfter: Duration? = nil) -> Duration {
            let doubled = min(firstDelay, Self.longestWait) * (1 << min(max(count - 1, 0), 30))
            let jittered = min(doubled, longestDelay) * Double.random(in: 0.5...1)
            return min(max(jittered, retryAfter ?? .zero, .milliseconds(1)), Self.longestWait)
        }
    }
}
