public struct Reactions: Codable, Hashable, Sendable {
    public var upVotes: Int
    public var downVotes: Int
    public var commentCount: Int
    public var viewCount: Int
    /// The caller's vote: 1, -1, or 0 for none.
    public var ownVote: Int

    package init(upVotes: Int, downVotes: Int, commentCount: Int, viewCount: Int, ownVote: Int = 0) {
        self.upVotes = upVotes
        self.downVotes = downVotes
        self.commentCount = commentCount
        self.viewCount = viewCount
        self.ownVote = ownVote
    }

    private enum CodingKeys: String, CodingKey {
        case upVotes = "up_votes"
        case downVotes = "down_votes"
        case commentCount = "comment_count"
        case viewCount = "view_count"
        case ownVote = "own_vote"
    }
}

public struct Vote: Codable, Hashable, Sendable {
    /// 1 for up, -1 for down, and 0 to take the vote back.
    public var value: Int

    public init(value: Int) {
        self.value = value
    }
}

public struct Viewing: Codable, Hashable, Sendable {
    /// Up to 100 reports that have been shown on screen.
    public var reports: [Report.ID]

    public init(reports: [Report.ID]) {
        self.reports = reports
    }
}
