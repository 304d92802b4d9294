/// A credential for a program. It acts as its user until it is revoked.
public struct Token: Codable, Hashable, Sendable, Identifiable {
    public typealias ID = Identifier<Token>

    public var id: ID
    public var name: String
    public var createdAt: Timestamp
    /// When the token was last used, accurate to an hour.
    @Nullable public var lastUsedAt: Timestamp?
    /// The secret is present only in the response that creates the token.
    public var secret: String?

    package init(id: ID, name: String, createdAt: Timestamp, lastUsedAt: Timestamp?, secret: String? = nil) {
        self.id = id
        self.name = name
        self.createdAt = createdAt
        self.lastUsedAt = lastUsedAt
        self.secret = secret
    }

    private enum CodingKeys: String, CodingKey {
        case id, name, secret
        case createdAt = "created_at"
        case lastUsedAt = "last_used_at"
    }
}

public struct TokenRequest: Codable, Hashable, Sendable {
    /// What the token is for.
    public var name: String

    public init(name: String) {
        self.name = name
    }
}
