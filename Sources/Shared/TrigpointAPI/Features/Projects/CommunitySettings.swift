/// A project's settings for public participation.
public struct CommunitySettings: Codable, Hashable, Sendable {
    public var feedOrder: FeedOrder
    /// The number of different people whose flags hide a report or a comment.
    public var flagThreshold: Int
    /// The size in metres of the grid to which positions are rounded, for everyone but members and the author.
    @Nullable public var roundingM: Int?
    /// The first day on which posts are accepted, in the project's time zone.
    @Nullable public var opensOn: CalendarDate?
    /// The last day on which posts are accepted.
    @Nullable public var closesOn: CalendarDate?
    /// How many entries each person may have in a contest.
    public var entryLimit: Int?

    public init(
        feedOrder: FeedOrder = .ranked, flagThreshold: Int = 3, roundingM: Int? = nil, opensOn: CalendarDate? = nil,
        closesOn: CalendarDate? = nil
    ) {
        self.feedOrder = feedOrder
        self.flagThreshold = flagThreshold
        self.roundingM = roundingM
        self.opensOn = opensOn
        self.closesOn = closesOn
    }

    private enum CodingKeys: String, CodingKey {
        case feedOrder = "feed_order"
        case flagThreshold = "flag_threshold"
        case roundingM = "rounding_m"
        case opensOn = "opens_on"
        case closesOn = "closes_on"
        case entryLimit = "entry_limit"
    }
}

/// The order of a feed.
public typealias FeedOrder = Keyword<CommunitySettings>

extension FeedOrder {
    /// Ranked by distance, age, votes and views.
    public static let ranked: Self = "ranked"
    public static let newest: Self = "newest"
}

extension Project {
    public package(set) var community: CommunitySettings {
        get { settings.community ?? CommunitySettings() }
        set { settings.community = newValue }
    }
}
