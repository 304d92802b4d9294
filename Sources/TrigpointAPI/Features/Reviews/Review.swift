/// The statuses that a reviewer's decision gives. Reports with the project's first status wait for one.
public struct ReviewStatuses: Codable, Hashable, Sendable {
    public var approved: String
    public var rejected: String

    public init(approved: String, rejected: String) {
        self.approved = approved
        self.rejected = rejected
    }
}

/// A decision on a report, or a note about it.
public struct Review: Codable, Hashable, Sendable, Identifiable {
    public typealias ID = Identifier<Review>
    public typealias Action = Keyword<Review>

    /// Reports that were reviewed together share it.
    public var id: ID
    public var action: Action
    /// The reason or the note. It may be empty for an approval and a reopening.
    public var text: String
    @Nullable public var reviewer: Person?
    public var at: Timestamp

    package init(id: ID, action: Action, text: String, reviewer: Person?, at: Timestamp) {
        self.id = id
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
    /// Has the report wait again. Its author may do this after a rejection.
    public static let reopen: Self = "reopen"
}

public struct ReviewDraft: Codable, Hashable, Sendable {
    /// Choose one, so that the request can be repeated safely.
    public var id: Review.ID?
    public var action: Review.Action
    /// Required for a rejection and a note.
    public var text: String?
    /// The version of the report that was seen. Without it, only a report that waits can be decided on.
    public var version: Int?

    public init(id: Review.ID? = Review.ID(), action: Review.Action, text: String? = nil, version: Int? = nil) {
        self.id = id
        self.action = action
        self.text = text
        self.version = version
    }
}
