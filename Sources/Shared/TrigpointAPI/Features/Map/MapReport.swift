/// A report as everyone who sees its project is shown it on a map.
public struct MapReport: Codable, Hashable, Sendable, Identifiable {
    /// Reports within so many metres of each other may show the same thing.
    public static let sameSpotM = SameSpot.radiusM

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
    /// The first photo, at 800 px.
    @Nullable public var cardURL: String?
    /// The first "after" photo, likewise.
    @Nullable public var afterURL: String?
    /// While it is true, only members and the author get the title, all values and sharp pictures.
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

/// What brings a copy of the reports in one box up to date.
public struct MapChanges: Codable, Hashable, Sendable {
    /// The copy is to be emptied first. That follows a change to the project, such as its rounding.
    public var startsAfresh: Bool
    /// New or changed.
    public var reports: [MapReport]
    /// Deleted, hidden, or moved out of the box.
    public var gone: [Report.ID]
    /// Keep it with the copy, and ask with it next time. It does not expire.
    public var cursor: String
    /// Ask again now.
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
    /// Each is a longitude, a latitude and the number of reports around there.
    public var cells: [[Double]]

    package init(cells: [[Double]]) {
        self.cells = cells
    }
}
