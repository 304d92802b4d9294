public struct ReportComment: Codable, Hashable, Sendable, Identifiable {
    public typealias ID = Identifier<ReportComment>

    public var id: ID
    public var author: Person
    public var text: String
    public var createdAt: Timestamp
    /// Why the comment is hidden from everyone but its author and reviewers. Nil if it is not hidden.
    @Nullable public var withheld: Withholding?

    package init(id: ID, author: Person, text: String, createdAt: Timestamp, withheld: Withholding?) {
        self.id = id
        self.author = author
        self.text = text
        self.createdAt = createdAt
        self.withheld = withheld
    }

    private enum CodingKeys: String, CodingKey {
        case id, author, text, withheld
        case createdAt = "created_at"
    }
}

public struct CommentDraft: Codable, Hashable, Sendable {
    public var text: String

    public init(text: String) {
        self.text = text
    }
}
