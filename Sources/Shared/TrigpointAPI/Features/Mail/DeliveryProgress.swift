/// The delivery status of a mail to one recipient, or of an event to one webhook.
public struct DeliveryProgress: Codable, Hashable, Sendable {
    public typealias State = Keyword<DeliveryProgress>

    public var state: State
    public var attempts: Int
    /// Why the last attempt failed.
    @Nullable public var error: String?
    @Nullable public var nextAttemptAt: Timestamp?

    package init(state: State, attempts: Int, error: String?, nextAttemptAt: Timestamp?) {
        self.state = state
        self.attempts = attempts
        self.error = error
        self.nextAttemptAt = nextAttemptAt
    }

    private enum CodingKeys: String, CodingKey {
        case state, attempts, error
        case nextAttemptAt = "next_attempt_at"
    }
}

extension DeliveryProgress.State {
    public static let waiting: Self = "waiting"
    public static let retrying: Self = "retrying"
    public static let sent: Self = "sent"
    public static let failed: Self = "failed"
}
