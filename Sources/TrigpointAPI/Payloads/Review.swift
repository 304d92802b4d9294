/// The statuses that a reviewer's decision gives. Reports with the project's first status wait for one.
public struct ReviewStatuses: Codable, Hashable, Sendable {
    public var approved: String
    public var rejected: String

    public init(approved: String, rejected: String) {
        self.approved = approved
        self.rejected = rejected
    }
}

/// What a reviewer last said about a report.
public struct Review: Codable, Hashable, Sendable {
    public typealias Action = Keyword<Review>

    public var action: Action
    /// The reason or the note. It may be empty for an approval.
    public var text: String
    @Nullable public var reviewer: Person?
    public var at: Timestamp

    package init(action: Action, text: String, reviewer: Person?, at: Timestamp) {
        self.action = action
        self.text = text
        self.reviewer = reviewer
        self.at = at
    }
}

extension Review.Action {
    public static let approve: Self = "approve"
    public static let reject: Self = "reject"
    public static let note: Self = "note"
}
