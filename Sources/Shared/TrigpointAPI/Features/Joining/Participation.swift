/// How someone stands with a project, apart from any role in it.
public typealias Participation = Keyword<ParticipationRequest>

extension Participation {
    public static let joined: Self = "joined"
    /// They can no longer post, comment, vote or flag.
    public static let blocked: Self = "blocked"
}

public struct ParticipationRequest: Codable, Hashable, Sendable {
    /// For someone who has no account yet: letters and digits.
    public var nickname: String?
    /// Instead of a nickname, where anonymous reports are taken: the reply's token then stands for this device.
    public var anonymous: Bool?

    public init(nickname: String? = nil) {
        self.nickname = nickname
    }
}

public struct NicknameCheck: Codable, Hashable, Sendable {
    /// Why it cannot be had. Nil if it is free.
    @Nullable public var complaint: String?

    package init(complaint: String?) {
        self.complaint = complaint
    }
}
