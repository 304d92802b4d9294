/// Why a report or a comment is not public.
public typealias Withholding = Keyword<ModerationCase>

extension Withholding {
    /// It waits for approval.
    public static let pending: Self = "pending"
    /// Enough people have flagged it.
    public static let flagged: Self = "flagged"
    public static let removed: Self = "removed"
    /// It holds "after" photos, which are shown with the report that they close.
    public static let after: Self = "after"
}

public struct FlagDraft: Codable, Hashable, Sendable {
    /// One of the report's comments. Nil flags the report itself.
    public var comment: ReportComment.ID?
    public var reason: String?

    public init(comment: ReportComment.ID? = nil, reason: String? = nil) {
        self.comment = comment
        self.reason = reason
    }
}

public struct Flag: Codable, Hashable, Sendable {
    public var author: Person
    public var reason: String
    /// False for one from a new account, which only alerts.
    public var counts: Bool
    public var createdAt: Timestamp

    package init(author: Person, reason: String, counts: Bool, createdAt: Timestamp) {
        self.author = author
        self.reason = reason
        self.counts = counts
        self.createdAt = createdAt
    }

    private enum CodingKeys: String, CodingKey {
        case author, reason, counts
        case createdAt = "created_at"
    }
}

public struct ModerationCase: Codable, Hashable, Sendable {
    public var report: Report
    /// Set when the case is about this, and not about the report.
    @Nullable public var comment: ReportComment?
    /// The newest of those that no ruling has settled.
    public var flags: [Flag]

    package init(report: Report, comment: ReportComment?, flags: [Flag]) {
        self.report = report
        self.comment = comment
        self.flags = flags
    }
}

public struct Ruling: Codable, Hashable, Sendable {
    public typealias Action = Keyword<Ruling>

    public var action: Action
    /// One of the report's comments. Nil rules on the report itself.
    public var comment: ReportComment.ID?

    public init(action: Action, comment: ReportComment.ID? = nil) {
        self.action = action
        self.comment = comment
    }
}

extension Ruling.Action {
    /// Makes it public, and flags no longer hide it.
    public static let restore: Self = "restore"
    public static let remove: Self = "remove"
}
