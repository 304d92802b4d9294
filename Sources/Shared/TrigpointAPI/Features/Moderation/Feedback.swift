public struct FeedbackDraft: Codable, Hashable, Sendable {
    public var text: String

    public init(text: String) {
        self.text = text
    }
}

public struct Feedback: Codable, Hashable, Sendable {
    @Nullable public var author: Person?
    public var text: String
    public var createdAt: Timestamp

    package init(author: Person?, text: String, createdAt: Timestamp) {
        self.author = author
        self.text = text
        self.createdAt = createdAt
    }

    private enum CodingKeys: String, CodingKey {
        case author, text
        case createdAt = "created_at"
    }
}
