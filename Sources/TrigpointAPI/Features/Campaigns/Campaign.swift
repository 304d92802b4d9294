public enum LicenceVocabulary {}

/// The terms on which others may use a post's photos.
public typealias Licence = Keyword<LicenceVocabulary>

extension Licence {
    public static let reserved: Self = "all-rights-reserved"
    public static let attribution: Self = "CC-BY-4.0"
    public static let shareAlike: Self = "CC-BY-SA-4.0"
    public static let publicDomain: Self = "CC0-1.0"
}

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

public struct DayCount: Codable, Hashable, Sendable {
    /// In the project's time zone.
    public var date: CalendarDate
    public var posts: Int
    /// Who joined, posted, commented or voted.
    public var people: Int
    public var views: Int

    package init(date: CalendarDate, posts: Int, people: Int, views: Int) {
        self.date = date
        self.posts = posts
        self.people = people
        self.views = views
    }
}
