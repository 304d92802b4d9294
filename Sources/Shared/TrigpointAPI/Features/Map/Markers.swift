public typealias ClusterFeature = Marker<ClusterProperties>
public typealias TownFeature = Marker<TownProperties>

public struct ClusterProperties: Codable, Hashable, Sendable {
    public var count: Int
    /// The bounding box of the cluster's reports: west, south, east and north.
    public var bbox: [Double]
    /// The cluster's most recently added report.
    public var reportID: Report.ID
    @Nullable public var thumbnailURL: String?

    package init(count: Int, bbox: [Double], reportID: Report.ID, thumbnailURL: String?) {
        self.count = count
        self.bbox = bbox
        self.reportID = reportID
        self.thumbnailURL = thumbnailURL
    }

    private enum CodingKeys: String, CodingKey {
        case count, bbox
        case reportID = "report_id"
        case thumbnailURL = "thumbnail_url"
    }
}

public struct TownProperties: Codable, Hashable, Sendable {
    public var name: String
    public var country: String
    public var population: Int

    package init(name: String, country: String, population: Int) {
        self.name = name
        self.country = country
        self.population = population
    }
}
