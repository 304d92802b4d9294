/// The summary of a report that a map shows to everyone who can see its project.
public struct MapReport: Codable, Hashable, Sendable, Identifiable {
    /// The distance in metres within which two reports may show the same thing.
    public static let sameSpotM = DuplicateSearchArea.radiusM

    public var id: Report.ID
    public var latitude: Double
    public var longitude: Double
    public var title: String
    public var status: String
    public var isOpen: Bool
    public var fields: [String: FieldValue]
    public var createdAt: Timestamp
    public var sightings: Int
    @Nullable public var thumbnailURL: String?
    /// The URL of the first photo, at 800 px.
    @Nullable public var cardURL: String?
    /// The URL of the first "after" photo, at 800 px.
    @Nullable public var afterURL: String?
    /// Whether the report awaits release. Until then, only members and the author get the title, all field values and
    /// unblurred pictures.
    public var awaitsRelease: Bool?

    package init(
        id: Report.ID, latitude: Double, longitude: Double, title: String, status: String, isOpen: Bool,
        fields: [String: FieldValue], createdAt: Timestamp, sightings: Int, thumbnailURL: String?, cardURL: String?,
        afterURL: String?, awaitsRelease: Bool? = nil
    ) {
        self.id = id
        self.latitude = latitude
        self.longitude = longitude
        self.title = title
        self.status = status
        self.isOpen = isOpen
        self.fields = fields
        self.createdAt = createdAt
        self.sightings = sightings
        self.thumbnailURL = thumbnailURL
        self.cardURL = cardURL
        self.afterURL = afterURL
        self.awaitsRelease = awaitsRelease
    }

    public var position: Coordinate? { Coordinate(latitude: latitude, longitude: longitude) }

    private enum CodingKeys: String, CodingKey {
        case id, latitude, longitude, title, status, fields, sightings
        case isOpen = "is_open"
        case createdAt = "created_at"
        case thumbnailURL = "thumbnail_url"
        case cardURL = "card_url"
        case afterURL = "after_url"
        case awaitsRelease = "awaits_release"
    }
}

/// The changes that bring a cached copy of the reports in a bounding box up to date.
public struct MapChanges: Codable, Hashable, Sendable {
    /// Whether the client must clear its cache first. This follows a change to the project, such as its rounding.
    public var startsAfresh: Bool
    /// The reports that are new or changed.
    public var reports: [MapReport]
    /// The reports that were deleted, hidden, or moved out of the box.
    public var gone: [Report.ID]
    /// The cursor to store with the cache and send in the next request. It does not expire.
    public var cursor: String
    /// Whether more changes can be fetched right away.
    public var hasMore: Bool

    package init(startsAfresh: Bool, reports: [MapReport], gone: [Report.ID], cursor: String, hasMore: Bool) {
        self.startsAfresh = startsAfresh
        self.reports = reports
        self.gone = gone
        self.cursor = cursor
        self.hasMore = hasMore
    }

    private enum CodingKeys: String, CodingKey {
        case reports, gone, cursor
        case startsAfresh = "starts_afresh"
        case hasMore = "has_more"
    }
}

public struct HeatMap: Codable, Hashable, Sendable {
    /// Each cell is a longitude, a latitude and the number of reports near that point.
    public var cells: [[Double]]

    package init(cells: [[Double]]) {
        self.cells = cells
    }
}
