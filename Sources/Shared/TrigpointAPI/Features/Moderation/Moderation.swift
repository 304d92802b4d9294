/// Why a report or a comment is not public.
public typealias Withholding = Keyword<ModerationCase>

extension Withholding {
    /// It waits for approval.
    public static let pending: Self = "pending"
    /// Enough people have flagged it.
    public static let flagged: Self = "flagged"
    public static let removed: Self = "removed"
    /// The report holds "after" photos, which are shown with the report that they close.
    public static let after: Self = "after"
}

public struct FlagDraft: Codable, Hashable, Sendable {
    /// The comment to flag, or nil to flag the report itself.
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
    /// Whether the flag counts towards hiding. A flag from a new account only alerts the reviewers.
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
    /// The comment that the case is about, or nil if it is about the report.
    @Nullable public var comment: ReportComment?
    /// The newest of the flags that no ruling has resolved.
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
    /// The comment to rule on, or nil to rule on the report itself.
    public var comment: ReportComment.ID?

    /// Why a report is removed. Its author is told.
    public var reason: String?

    public init(action: Action, comment: ReportComment.ID? = nil, reason: String? = nil) {
        self.reason = reason
        self.action = action
        self.comment = comment
    }
}

extension Ruling.Action {
    /// Makes the report or comment public. Further flags do not hide it.
    public static let restore: Self = "restore"
    public static let remove: Self = "remove"
}
