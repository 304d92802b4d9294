/// An integration key: a secret that gives one external program or phone access to one project, over one protocol.
public struct Pass: Codable, Hashable, Sendable, Identifiable {
    public typealias ID = Identifier<Pass>
    public typealias Kind = Keyword<Pass>

    public var id: ID
    public var kind: Kind
    public var name: String
    /// The user that the key acts as.
    public var user: Person
    public var createdAt: Timestamp
    /// An Open311 `api_key`, or the text to enter under "Select Server" in an EGNSS4ALL app. It is present only in the
    /// response that creates the key.
    public var secret: String?

    package init(id: ID, kind: Kind, name: String, user: Person, createdAt: Timestamp, secret: String? = nil) {
        (self.id, self.kind, self.name, self.user, self.createdAt, self.secret) = (
            id, kind, name, user, createdAt, secret
        )
    }

    private enum CodingKeys: String, CodingKey {
        case id, kind, name, user, secret
        case createdAt = "created_at"
    }
}

extension Pass.Kind {
    public static let open311: Self = "open311"
    public static let egnss4all: Self = "egnss4all"
}

public struct PassDraft: Codable, Hashable, Sendable {
    public var kind: Pass.Kind
    /// The name of the program or the phone.
    public var name: String
    /// For `egnss4all`, the name of the member whose phone it is.
    public var user: String?

    public init(kind: Pass.Kind, name: String, user: String? = nil) {
        (self.kind, self.name, self.user) = (kind, name, user)
    }
}
