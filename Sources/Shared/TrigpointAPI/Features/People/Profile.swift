public struct Profile: Codable, Hashable, Sendable {
    public var user: Person
    public var displayName: String
    public var bio: String
    @Nullable public var pictureURL: String?
    public var joinedAt: Timestamp

    package init(user: Person, displayName: String, bio: String, pictureURL: String?, joinedAt: Timestamp) {
        self.user = user
        self.displayName = displayName
        self.bio = bio
        self.pictureURL = pictureURL
        self.joinedAt = joinedAt
    }

    private enum CodingKeys: String, CodingKey {
        case user, bio
        case displayName = "display_name"
        case pictureURL = "picture_url"
        case joinedAt = "joined_at"
    }
}

/// A change to the caller's profile. Omitted values stay unchanged.
public struct ProfileEdit: Codable, Hashable, Sendable {
    public var displayName: String?
    public var bio: String?

    public init(displayName: String? = nil, bio: String? = nil) {
        self.displayName = displayName
        self.bio = bio
    }

    private enum CodingKeys: String, CodingKey {
        case bio
        case displayName = "display_name"
    }
}

public struct AccountDeletion: Codable, Hashable, Sendable {
    /// The password, which is required if the account has one.
    public var password: String?

    public init(password: String? = nil) {
        self.password = password
    }
}
