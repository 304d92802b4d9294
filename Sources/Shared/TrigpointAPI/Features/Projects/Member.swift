public struct Member: Codable, Hashable, Sendable {
    public var user: Person
    public var role: Role
    /// The organisation's own reference for this person. Only reviewers get it.
    public var reference: String?
    /// True for someone who has been enrolled from a table, and has yet to accept.
    public var isInvited: Bool?
    /// Where their invitation is mailed. Only owners get it.
    public var invitedEmail: String?

    package init(user: Person, role: Role) {
        self.user = user
        self.role = role
    }

    private enum CodingKeys: String, CodingKey {
        case user, role, reference
        case isInvited = "is_invited"
        case invitedEmail = "invited_email"
    }
}

public struct MemberEdit: Codable, Hashable, Sendable {
    public var role: Role

    public init(role: Role) {
        self.role = role
    }
}
