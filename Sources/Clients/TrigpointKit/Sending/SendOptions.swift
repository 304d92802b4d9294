extension Outbox {
    public struct SendOptions: Sendable {
        /// How many reports are sent at once.
        public var parallelism = 3
        /// The wait after a first failure. It doubles with each further one, up to `longestDelay`.
        public var firstDelay = Duration.seconds(1)
        public var longestDelay = Duration.minutes(5)
        /// How long to go on while nothing gets any further. Nil is for ever; zero tries what is due once.
        public var patience: Duration?

        /// Leaves all other items alone.
        package var only: Set<Report.ID>?
        /// Asks first whether the server has a report with the item's id and photos, and takes it for the receipt
        /// whatever its text. For ids that are derived from the photos.
        package var acceptsExistingReports = false
        /// Sets `sentAt`. Not for reports from another device, about whose clock this one says nothing.
        package var tellsTime = true

        public init() {}

        /// No wait is longer, whatever a server asks for.
        static let longestWait = Duration.hours(1)

        /// Between half and all of the nominal delay, so that phones which failed together do not return together.
        func delay(afterSetbacks count: Int, retryAfter: Duration? = nil) -> Duration {
            let doubled = min(firstDelay, Self.longestWait) * (1 << min(max(count - 1, 0), 30))
            let jittered = min(doubled, longestDelay) * Double.random(in: 0.5...1)
            return min(max(jittered, retryAfter ?? .zero, .milliseconds(1)), Self.longestWait)
        }
    }
}
