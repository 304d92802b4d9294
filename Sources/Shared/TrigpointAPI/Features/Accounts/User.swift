import TrigpointCore

/// An account, as its owner and admins see it.
public struct User: Codable, Hashable, Sendable, Identifiable {
    public typealias ID = Identifier<User>

    public var id: ID
    public var name: String
    /// The name by which the members of their projects know them.
    public var realName: String?
    @Nullable public var email: String?
    @Nullable public var phone: String?
    public var isAdmin: Bool
    public var createdAt: Timestamp
    /// Whether the user joined with a nickname and has never had a role. A guest cannot create projects.
    public var isGuest: Bool?
    /// Whether the account has a password. If not, the user loses access to it when their session ends.
    public var hasPassword: Bool?
    /// Whether the account represents a device that reports anonymously. Only reviewers see which reports it sent.
    public var isAnonymous: Bool?
    /// Whether an admin has deactivated the account, so that it can neither sign in nor act.
    public var isDeactivated: Bool?
    /// Whether the account was deleted. Only its name remains, on the records that projects keep.
    public var isDeleted: Bool?

    package init(id: ID, name: String, email: String?, phone: String? = nil, isAdmin: Bool, createdAt: Timestamp) {
        self.id = id
        self.name = name
        self.email = email
        self.phone = phone
        self.isAdmin = isAdmin
        self.createdAt = createdAt
    }

    private enum CodingKeys: String, CodingKey {
        case id, name, email, phone
        case isAdmin = "is_admin"
        case isGuest = "is_guest"
        case realName = "real_name"
        case isAnonymous = "is_anonymous"
        case isDeactivated = "is_deactivated"
        case isDeleted = "is_deleted"
        case hasPassword = "has_password"
        case createdAt = "created_at"
    }
}

/// A user as others see them.
public struct Person: Codable, Hashable, Sendable, Identifiable {
    public var id: User.ID
    /// The user name.
    public var name: String
    /// Only a project's members get this.
    public var realName: String?

    package init(id: User.ID, name: String, realName: String? = nil) {
        (self.id, self.name, self.realName) = (id, name, realName)
    }

    private enum CodingKeys: String, CodingKey {
        case id, name
        case realName = "real_name"
    }
}

public struct NewAccount: Codable, Hashable, Sendable {
    public var name: String
    public var email: String?
    public var password: String
    public var realName: String?

    public init(name: String, email: String? = nil, password: String, realName: String? = nil) {
        self.name = name
        self.email = email
        self.password = password
        self.realName = realName
    }

    private enum CodingKeys: String, CodingKey {
        case name, email, password
        case realName = "real_name"
    }
}

/// A change to the caller's account. Omitted values stay unchanged.
public struct AccountEdit: Codable, Hashable, Sendable {
    /// The new address, or an empty string to remove it.
    public var email: String?
    /// The phone number, for forms that record the author's. An empty string removes it.
    public var phone: String?
    /// An empty string removes it.
    public var realName: String?

    public init(email: String? = nil, phone: String? = nil, realName: String? = nil) {
        self.email = email
        self.phone = phone
        self.realName = realName
    }

    private enum CodingKeys: String, CodingKey {
        case email, phone
        case realName = "real_name"
    }
}

/// An admin's change to an account. Omitted values stay unchanged.
public struct UserEdit: Codable, Hashable, Sendable {
    public var isDeactivated: Bool?
    public var realName: String?

    public init(isDeactivated: Bool? = nil, realName: String? = nil) {
        self.isDeactivated = isDeactivated
        self.realName = realName
    }

    private enum CodingKeys: String, CodingKey {
        case isDeactivated = "is_deactivated"
        case realName = "real_name"
    }
}
