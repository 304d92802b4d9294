public struct Leaderboard: Codable, Hashable, Sendable {
    public struct Standing: Codable, Hashable, Sendable {
        public var person: Person
        /// Of those of their posts that have more up than down.
        public var netVotes: Int
        /// So many of them.
        public var postCount: Int

        package init(person: Person, netVotes: Int, postCount: Int) {
            self.person = person
            self.netVotes = netVotes
            self.postCount = postCount
        }

        private enum CodingKeys: String, CodingKey {
            case person
            case netVotes = "net_votes"
            case postCount = "post_count"
        }
    }

    /// Those with the most net votes, if they have any.
    public var posts: [Report]
    public var people: [Standing]

    package init(posts: [Report], people: [Standing]) {
        self.posts = posts
        self.people = people
    }
}
