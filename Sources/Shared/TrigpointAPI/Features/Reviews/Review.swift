/// The statuses that a reviewer's decision sets. Reports with the project's first status await a decision.
public struct ReviewStatuses: Codable, Hashable, Sendable {
    public var approved: String
    public var rejected: String

    public init(approved: String, rejected: String) {
        self.approved = approved
        self.rejected = rejected
    }
}

/// A decision on a report, a message to its author, or an internal note.
public struct Review: Codable, Hashable, Sendable, Identifiable {
    public typealias ID = Identifier<Review>
    public typealias Action = Keyword<Review>

    /// Reports that were reviewed together share one review id.
    public var id: ID
    public var action: Action
    /// The text, which the author sees unless it is an internal note. It may be empty for an approval or a reopening.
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
    /// A message to the report's author.
    public static let note: Self = "note"
    /// A note that only reviewers and owners see.
    public static let internalNote: Self = "internal_note"
    /// Returns the report to the review queue. Its author may do this after a rejection.
    public static let reopen: Self = "reopen"
}

public struct ReviewDraft: Codable, Hashable, Sendable {
    /// An id chosen by the client, which makes the request safe to retry.
    public var id: Review.ID?
    public var action: Review.Action
    /// The text, which the author sees unless the action is `internal_note`. Required for a rejection and for notes.
    public var text: String?
    /// An internal note to store together with a decision or a message.
    public var internalNote: String?
    /// The version of the report that the reviewer saw. Without it, only a report that awaits a decision can get one.
    public var version: Int?

    public init(
        id: Review.ID? = Review.ID(), action: Review.Action, text: String? = nil, internalNote: String? = nil,
        version: Int? = nil
    ) {
        self.id = id
        self.action = action
        self.text = text
        self.internalNote = internalNote
        self.version = version
    }

    private enum CodingKeys: String, CodingKey {
        case id, action, text, version
        case internalNote = "internal_note"
    }
}
