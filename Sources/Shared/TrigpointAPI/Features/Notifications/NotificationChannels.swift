/// Where a user's notifications are sent, besides the inbox.
public struct NotificationChannels: Codable, Hashable, Sendable {
    public typealias MailState = Keyword<NotificationChannels>

    public var mail: MailState
    /// The `applicationServerKey` with which a browser subscribes.
    public var pushKey: String
    /// Whether this session has a push subscription.
    public var isPushing: Bool
    /// Whether news of the user's own tasks is mailed even while `mail` is off.
    public var mailsTasks: Bool?

    package init(mail: MailState, pushKey: String, isPushing: Bool) {
        self.mail = mail
        self.pushKey = pushKey
        self.isPushing = isPushing
    }

    private enum CodingKeys: String, CodingKey {
        case mail
        case pushKey = "push_key"
        case mailsTasks = "mails_tasks"
        case isPushing = "is_pushing"
    }
}

extension NotificationChannels.MailState {
    /// The server sends no e-mail.
    public static let unavailable: Self = "unavailable"
    public static let off: Self = "off"
    /// A confirmation link has been mailed, but not opened yet.
    public static let unconfirmed: Self = "unconfirmed"
    public static let on: Self = "on"
}

public struct MailChoice: Codable, Hashable, Sendable {
    public var isWanted: Bool
    /// Whether to mail news of the user's own tasks in any case. It stays as it is unless given, and starts as true.
    public var mailsTasks: Bool?

    public init(isWanted: Bool, mailsTasks: Bool? = nil) {
        (self.isWanted, self.mailsTasks) = (isWanted, mailsTasks)
    }

    private enum CodingKeys: String, CodingKey {
        case mailsTasks = "mails_tasks"
        case isWanted = "is_wanted"
    }
}

/// A Web Push subscription, in the format of a browser's `PushSubscription.toJSON()`.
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
