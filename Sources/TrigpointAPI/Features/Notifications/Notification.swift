/// A notification.
public struct InboxItem: Codable, Hashable, Sendable {
    public typealias Kind = Keyword<InboxItem>

    public var kind: Kind
    public var text: String
    /// Its subject's page.
    public var url: String
    /// The slug.
    public var project: String
    @Nullable public var reportID: Report.ID?
    @Nullable public var taskID: FieldTask.ID?
    public var createdAt: Timestamp
    public var isRead: Bool

    package init(
        kind: Kind, text: String, url: String, project: String, reportID: Report.ID?, taskID: FieldTask.ID?,
        createdAt: Timestamp, isRead: Bool
    ) {
        self.kind = kind
        self.text = text
        self.url = url
        self.project = project
        self.reportID = reportID
        self.taskID = taskID
        self.createdAt = createdAt
        self.isRead = isRead
    }

    private enum CodingKeys: String, CodingKey {
        case kind, text, url, project
        case reportID = "report_id"
        case taskID = "task_id"
        case createdAt = "created_at"
        case isRead = "is_read"
    }
}

extension InboxItem.Kind {
    public static let comment: Self = "comment"
    /// A post at a followed place.
    public static let place: Self = "place"
    public static let status: Self = "status"
    /// A reviewer's decision, note or ruling.
    public static let review: Self = "review"
    public static let task: Self = "task"
    /// For reviewers: something was flagged or waits for approval.
    public static let moderation: Self = "moderation"
    /// For owners.
    public static let feedback: Self = "feedback"
}

public struct Inbox: Codable, Hashable, Sendable {
    /// Newest first.
    public var items: [InboxItem]
    /// Counted up to 100.
    public var unreadCount: Int
    @Nullable public var nextCursor: String?

    package init(items: [InboxItem], unreadCount: Int, nextCursor: String?) {
        self.items = items
        self.unreadCount = unreadCount
        self.nextCursor = nextCursor
    }

    private enum CodingKeys: String, CodingKey {
        case items
        case unreadCount = "unread_count"
        case nextCursor = "next_cursor"
    }
}

/// Where notifications go, beside the inbox.
public struct NotificationChannels: Codable, Hashable, Sendable {
    public typealias MailState = Keyword<NotificationChannels>

    public var mail: MailState
    /// The `applicationServerKey` with which a browser subscribes.
    public var pushKey: String
    /// Whether this sign-in has a subscription.
    public var isPushing: Bool

    package init(mail: MailState, pushKey: String, isPushing: Bool) {
        self.mail = mail
        self.pushKey = pushKey
        self.isPushing = isPushing
    }

    private enum CodingKeys: String, CodingKey {
        case mail
        case pushKey = "push_key"
        case isPushing = "is_pushing"
    }
}

extension NotificationChannels.MailState {
    /// The server sends no e-mail.
    public static let unavailable: Self = "unavailable"
    public static let off: Self = "off"
    /// A link has been mailed, and not yet been opened.
    public static let unconfirmed: Self = "unconfirmed"
    public static let on: Self = "on"
}

public struct MailChoice: Codable, Hashable, Sendable {
    public var isWanted: Bool

    public init(isWanted: Bool) {
        self.isWanted = isWanted
    }

    private enum CodingKeys: String, CodingKey {
        case isWanted = "is_wanted"
    }
}

/// As a browser's `PushSubscription.toJSON()` gives it.
public struct PushSubscription: Codable, Hashable, Sendable {
    public struct Keys: Codable, Hashable, Sendable {
        public var p256dh: String
        public var auth: String

        public init(p256dh: String, auth: String) {
            self.p256dh = p256dh
            self.auth = auth
        }
    }

    public var endpoint: String
    public var keys: Keys

    public init(endpoint: String, keys: Keys) {
        self.endpoint = endpoint
        self.keys = keys
    }
}
