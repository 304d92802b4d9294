/// A URL to which a project's events are posted, in the Standard Webhooks format.
public struct Webhook: Codable, Hashable, Sendable, Identifiable {
    public typealias ID = Identifier<Webhook>

    public var id: ID
    public var url: String
    /// The events to post. Empty means all events.
    public var events: [Event.Action]
    /// The secret with which the receiver checks signatures: `whsec_…`.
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

/// A new webhook, which needs only its `url`, or a change to one. Omitted values stay unchanged.
public struct WebhookEdit: Codable, Hashable, Sendable {
    public var url: String?
    public var events: [Event.Action]?
    public var isEnabled: Bool?
    /// Whether the URL may point to a private network. Only an admin can allow this, and it is reset when anyone else
    /// changes the URL.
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

/// One entry in a webhook's delivery log.
public struct WebhookDelivery: Codable, Hashable, Sendable, Identifiable {
    public typealias ID = Identifier<WebhookDelivery>

    /// The id, which is sent in the `webhook-id` header.
    public var id: ID
    public var event: Event.Action
    @Nullable public var reportID: Report.ID?
    public var createdAt: Timestamp
    /// The HTTP status of the response to the last attempt.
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
