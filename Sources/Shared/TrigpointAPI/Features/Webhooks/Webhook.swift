/// An address to which a project's events are posted, in the Standard Webhooks format.
public struct Webhook: Codable, Hashable, Sendable, Identifiable {
    public typealias ID = Identifier<Webhook>

    public var id: ID
    public var url: String
    /// Empty for every event.
    public var events: [Event.Action]
    /// With which the receiver checks signatures: `whsec_…`.
    public var secret: String
    public var isEnabled: Bool
    public var allowsPrivateAddress: Bool

    package init(
        id: ID, url: String, events: [Event.Action], secret: String, isEnabled: Bool, allowsPrivateAddress: Bool
    ) {
        self.id = id
        self.url = url
        self.events = events
        self.secret = secret
        self.isEnabled = isEnabled
        self.allowsPrivateAddress = allowsPrivateAddress
    }

    private enum CodingKeys: String, CodingKey {
        case id, url, events, secret
        case isEnabled = "is_enabled"
        case allowsPrivateAddress = "allows_private_address"
    }
}

/// What is left out stays as it is. A new webhook needs only its `url`.
public struct WebhookEdit: Codable, Hashable, Sendable {
    public var url: String?
    public var events: [Event.Action]?
    public var isEnabled: Bool?
    /// Only an admin can grant this. It is lost when anyone else changes the URL.
    public var allowsPrivateAddress: Bool?
    public var replacesSecret: Bool?

    public init(
        url: String? = nil, events: [Event.Action]? = nil, isEnabled: Bool? = nil, allowsPrivateAddress: Bool? = nil,
        replacesSecret: Bool? = nil
    ) {
        self.url = url
        self.events = events
        self.isEnabled = isEnabled
        self.allowsPrivateAddress = allowsPrivateAddress
        self.replacesSecret = replacesSecret
    }

    private enum CodingKeys: String, CodingKey {
        case url, events
        case isEnabled = "is_enabled"
        case allowsPrivateAddress = "allows_private_address"
        case replacesSecret = "replaces_secret"
    }
}

/// One line of a webhook's log.
public struct WebhookDelivery: Codable, Hashable, Sendable, Identifiable {
    public typealias ID = Identifier<WebhookDelivery>

    /// Sent as `webhook-id`.
    public var id: ID
    public var event: Event.Action
    @Nullable public var reportID: Report.ID?
    public var createdAt: Timestamp
    /// The HTTP status with which the last attempt was answered.
    @Nullable public var status: Int?
    public var progress: DeliveryProgress

    package init(
        id: ID, event: Event.Action, reportID: Report.ID?, createdAt: Timestamp, status: Int?,
        progress: DeliveryProgress
    ) {
        self.id = id
        self.event = event
        self.reportID = reportID
        self.createdAt = createdAt
        self.status = status
        self.progress = progress
    }

    private enum CodingKeys: String, CodingKey {
        case id, event, status, progress
        case reportID = "report_id"
        case createdAt = "created_at"
    }
}
