public struct Invitation: Codable, Hashable, Sendable, Identifiable {
    public typealias ID = Identifier<Invitation>

    public var id: ID
    public var role: Role
    public var usesLeft: Int
    public var expiresAt: Timestamp
    /// The link is present only in the response that creates the invitation.
    public var url: String?

    package init(id: ID, role: Role, usesLeft: Int, expiresAt: Timestamp, url: String? = nil) {
        self.id = id
        self.role = role
        self.usesLeft = usesLeft
        self.expiresAt = expiresAt
        self.url = url
    }

    private enum CodingKeys: String, CodingKey {
        case id, role, url
        case usesLeft = "uses_left"
        case expiresAt = "expires_at"
    }
}

public struct InvitationRequest: Codable, Hashable, Sendable {
    public var role: Role
    /// How many people may join with the link. The default is one.
    public var uses: Int?

    public init(role: Role, uses: Int? = nil) {
        self.role = role
        self.uses = uses
    }
}

public struct InvitationSecret: Codable, Hashable, Sendable {
    /// The last part of the invitation link.
    public var secret: String

    public init(secret: String) { self.secret = secret }
}

/// What someone who holds an invitation link may know before joining.
public struct InvitationOffer: Codable, Hashable, Sendable {
    public var projectName: String
    public var role: Role
    /// For a personal invitation: what the project knows of the person, to fill in their account.
    public var invitee: Person?
    public var email: String?

    package init(projectName: String, role: Role) {
        self.projectName = projectName
        self.role = role
    }

    private enum CodingKeys: String, CodingKey {
        case role, invitee, email
        case projectName = "project_name"
    }
}

public struct JoinRequest: Codable, Hashable, Sendable {
    /// The last part of the invitation link.
    public var secret: String
    /// The account to create, for someone who has none yet.
    public var account: NewAccount?

    public init(secret: String, account: NewAccount? = nil) {
        self.secret = secret
        self.account = account
    }
}

public struct Joined: Codable, Hashable, Sendable {
    public var project: Project
    /// The new account's session, if an account was created.
    public var session: Session?

    package init(project: Project, session: Session?) {
        self.project = project
        self.session = session
    }
}
