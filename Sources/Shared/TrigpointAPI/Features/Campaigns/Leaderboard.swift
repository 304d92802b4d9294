public struct Leaderboard: Codable, Hashable, Sendable {
    public struct Standing: Codable, Hashable, Sendable {
        public var person: Person
        /// The sum of up votes minus down votes, over the person's posts that have more up votes than down votes.
        public var netVotes: Int
        /// The number of posts that count towards `netVotes`.
        public var postCount: Int
        /// People who tie share a place.
        public var place: Int?

        package init(person: Person, netVotes: Int, postCount: Int) {
            self.person = person
            self.netVotes = netVotes
            self.postCount = postCount
        }

        private enum CodingKeys: String, CodingKey {
            case person, place
            case netVotes = "net_votes"
            case postCount = "post_count"
        }
    }

    /// The posts with the most net votes. Only posts with more up votes than down votes are listed.
    public var posts: [Report]
    /// The place of each post. Posts that tie share one, and the next places are skipped: 1, 1, 3.
    public var places: [Int]?
    public var people: [Standing]

    package init(posts: [Report], people: [Standing]) {
        self.posts = posts
        self.people = people
    }
}
