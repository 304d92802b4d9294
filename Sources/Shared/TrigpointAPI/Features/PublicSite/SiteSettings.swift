/// How a project looks to the public, and where it takes reports.
public struct SiteSettings: Codable, Hashable, Sendable {
    /// The organisation's colour, as `#rrggbb`. Pages make it darker or lighter where text needs the contrast.
    public var colour: String?
    public var showsTotals: Bool?
    /// It has no effect where positions are rounded.
    public var showsBlackspots: Bool?
    /// What maps open on.
    public var homeView: BoundingBox?
    /// Where the public may report. Nil means anywhere.
    public var boundary: Boundary?

    public init(
        colour: String? = nil, showsTotals: Bool? = nil, showsBlackspots: Bool? = nil, homeView: BoundingBox? = nil,
        boundary: Boundary? = nil
    ) {
        self.colour = colour
        self.showsTotals = showsTotals
        self.showsBlackspots = showsBlackspots
        self.homeView = homeView
        self.boundary = boundary
    }

    private enum CodingKeys: String, CodingKey {
        case colour, boundary
        case showsTotals = "shows_totals"
        case showsBlackspots = "shows_blackspots"
        case homeView = "home_view"
    }
}

/// What a report from the public must lie in.
public typealias Boundary = Keyword<SiteSettings>

extension Boundary {
    public static let homeView: Self = "home_view"
    /// Any of the project's areas.
    public static let areas: Self = "areas"
}

/// What a project's maps open on.
public struct HomeView: Codable, Hashable, Sendable {
    /// West, south, east and north. Nil if the project has no place of its own yet.
    @Nullable public var bbox: [Double]?

    package init(bbox: [Double]?) {
        self.bbox = bbox
    }
}

extension API {
    public static let homeView = Endpoint<NoBody, HomeView>(
        "getHomeView", .get, "\(prefix: projectPath)/home-view",
        "The owner's home view or, failing that, where most of the newest reports are.")
}

extension Problem.Code {
    /// The report has no position, or lies outside the project's boundary.
    public static let outsideBoundary: Self = "outside_boundary"
}
