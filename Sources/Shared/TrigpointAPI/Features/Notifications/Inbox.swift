import TrigpointCore

/// A notification.
public struct InboxItem: Codable, Hashable, Sendable {
    public typealias Kind = Keyword<InboxItem>

    public var kind: Kind
    public var text: String
    /// The URL of the page that the notification is about.
    public var url: String
    /// The project's slug.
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
    /// For owners: someone sent feedback.
    public static let feedback: Self = "feedback"
    /// A report has a value for which an `AlertRule` names this user.
    public static let alert: Self = "alert"
    /// For a crew: a report has been sent to it, or the reporter has added to one.
    public static let routed: Self = "routed"
    /// For a winner: a contest's result.
    public static let result: Self = "result"
    /// For reviewers: the day's summary of a project.
    public static let digest: Self = "digest"
}

public struct Inbox: Codable, Hashable, Sendable {
    /// The notifications, newest first.
    public var items: [InboxItem]
    /// The number of unread notifications, capped at 100.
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
