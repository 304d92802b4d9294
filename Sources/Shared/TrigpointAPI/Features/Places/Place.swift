/// A named point, such as a café or a park, as a GeoJSON Feature.
public typealias Place = Feature<PlaceProperties>

public struct PlaceProperties: Codable, Hashable, Sendable {
    public var name: String
    public var address: String
    public var postCount: Int
    public var isFollowed: Bool
    /// The distance in metres from the position given in the request.
    @Nullable public var distanceM: Double?

    package init(name: String, address: String, postCount: Int, isFollowed: Bool, distanceM: Double? = nil) {
        self.name = name
        self.address = address
        self.postCount = postCount
        self.isFollowed = isFollowed
        self.distanceM = distanceM
    }

    private enum CodingKeys: String, CodingKey {
        case name, address
        case postCount = "post_count"
        case isFollowed = "is_followed"
        case distanceM = "distance_m"
    }
}

public struct PlaceSummary: Codable, Hashable, Sendable {
    public var id: Place.ID
    public var name: String

    package init(id: Place.ID, name: String) {
        self.id = id
        self.name = name
    }
}

public struct PlaceDraft: Codable, Hashable, Sendable {
    public var name: String
    public var address: String?
    public var latitude: Double
    public var longitude: Double

    public init(name: String, address: String? = nil, latitude: Double, longitude: Double) {
        self.name = name
        self.address = address
        self.latitude = latitude
        self.longitude = longitude
    }
}

public struct AlbumEntry: Codable, Hashable, Sendable {
    public var reportID: Report.ID
    public var title: String
    public var cardURL: String

    package init(reportID: Report.ID, title: String, cardURL: String) {
        self.reportID = reportID
        self.title = title
        self.cardURL = cardURL
    }

    private enum CodingKeys: String, CodingKey {
        case title
        case reportID = "report_id"
        case cardURL = "card_url"
    }
}
