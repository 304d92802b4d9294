/// A personal invitation, to be printed for someone who has been enrolled and has yet to accept.
public struct Letter: Codable, Hashable, Sendable {
    public var member: Member
    /// Whoever opens it first becomes that member. It is shown only once.
    public var url: String
    public var expiresAt: Timestamp

    package init(member: Member, url: String, expiresAt: Timestamp) {
        (self.member, self.url, self.expiresAt) = (member, url, expiresAt)
    }

    private enum CodingKeys: String, CodingKey {
        case member, url
        case expiresAt = "expires_at"
    }
}

public struct LetterRequest: Codable, Hashable, Sendable {
    /// The user name of one person, whose earlier letters stop working. Without it, everyone who has yet to accept gets
    /// a letter.
    public var user: String?
    /// Leaves out those whose invitation can be mailed.
    public var onlyWithoutEmail: Bool?

    public init(user: String? = nil, onlyWithoutEmail: Bool? = nil) {
        (self.user, self.onlyWithoutEmail) = (user, onlyWithoutEmail)
    }

    private enum CodingKeys: String, CodingKey {
        case user
        case onlyWithoutEmail = "only_without_email"
    }
}

extension API {
    public static let createLetters = Endpoint<LetterRequest, Page<Letter>>(
        "createLetters", .post, "\(prefix: projectPath)/letters", query: paging,
        "Makes a personal link for each member who has yet to accept. For owners.")
    public static let mailInvitation = Endpoint<NoBody, NoBody>(
        "mailInvitation", .post, "\(prefix: projectPath)/members/\(.user)/invitation",
        "Mails the invitation again to a member who has yet to accept. For owners.")
}
