/// A dense cluster of reports, as a GeoJSON Feature.
public struct Blackspot: Codable, Hashable, Sendable {
    private var type = "Feature"

    /// The convex hull of its reports.
    public var geometry: MultiPolygon
    public var properties: BlackspotProperties

    package init(geometry: MultiPolygon, properties: BlackspotProperties) {
        self.geometry = geometry
        self.properties = properties
    }
}

public struct BlackspotProperties: Codable, Hashable, Sendable {
    public var rank: Int
    public var centre: Point
    /// The bounding box of its reports: west, south, east and north.
    public var bbox: [Double]
    /// The name of a nearby place or of the surrounding area, or else a description relative to a town.
    @Nullable public var nearestPlace: String?
    public var count: Int
    public var openCount: Int
    /// The ids of the oldest 200 open reports.
    public var openReports: [Report.ID]
    /// The number of reports in the last 30 days.
    public var recentCount: Int
    /// The number of reports in the 30 days before that.
    public var earlierCount: Int
    /// The number of days on which something was cleaned here.
    public var cleanUps: Int
    /// The number of clean-ups that were followed by a new report before the next clean-up.
    public var returns: Int

    package init(
        rank: Int, centre: Point, bbox: [Double], nearestPlace: String?, count: Int, openCount: Int,
        openReports: [Report.ID], recentCount: Int, earlierCount: Int, cleanUps: Int, returns: Int
    ) {
        self.rank = rank
        self.centre = centre
        self.bbox = bbox
        self.nearestPlace = nearestPlace
        self.count = count
        self.openCount = openCount
        self.openReports = openReports
        self.recentCount = recentCount
        self.earlierCount = earlierCount
        self.cleanUps = cleanUps
        self.returns = returns
    }

    private enum CodingKeys: String, CodingKey {
        case rank, centre, bbox, count, returns
        case nearestPlace = "nearest_place"
        case openCount = "open_count"
        case openReports = "open_reports"
        case recentCount = "recent_count"
        case earlierCount = "earlier_count"
        case cleanUps = "clean_ups"
    }
}
