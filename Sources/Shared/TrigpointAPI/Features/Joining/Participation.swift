/// A person's status in a project, apart from any role that they have in it.
public typealias Participation = Keyword<ParticipationRequest>

extension Participation {
    public static let joined: Self = "joined"
    /// The person is on a contest's jury, and sees no more of its entrants than the public does.
    public static let juror: Self = "juror"
    /// The person cannot post, comment, vote or flag.
    public static let blocked: Self = "blocked"
}

public struct ParticipationRequest: Codable, Hashable, Sendable {
    /// A nickname of letters and digits, for someone who has no account yet.
    public var nickname: String?
    /// Whether to join without a nickname, in a project that accepts anonymous reports. The token in the response then
    /// identifies this device.
    public var anonymous: Bool?
    /// The version of the project's terms that the person has accepted.
    public var terms: Int?
    /// For a contest.
    public var entrant: Entrant?

    public init(nickname: String? = nil) {
        self.nickname = nickname
    }
}

public struct NicknameCheck: Codable, Hashable, Sendable {
    /// Why the nickname cannot be used, or nil if it is available.
    @Nullable public var complaint: String?
    /// The `reason` of the problem that joining with this nickname would give.
    public var reason: String?
    /// The `arguments` of that problem.
    public var arguments: [String: String]?

    package init(complaint: String?, reason: String?, arguments: [String: String]?) {
        self.complaint = complaint
        self.reason = reason
        self.arguments = arguments
    }
}
