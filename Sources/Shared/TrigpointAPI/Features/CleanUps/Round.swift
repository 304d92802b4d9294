/// Reports that a crew is to clean up: a task for each, in a short order.
public struct Round: Codable, Hashable, Sendable, Identifiable {
    public typealias ID = Identifier<Round>

    public var id: ID
    public var name: String
    public var createdAt: Timestamp
    /// The length in metres from the first stop to the last, in straight lines.
    public var lengthM: Double
    /// The stops that the caller may see, in order.
    public var stops: [FieldTask]

    package init(id: ID, name: String, createdAt: Timestamp, lengthM: Double, stops: [FieldTask]) {
        self.id = id
        self.name = name
        self.createdAt = createdAt
        self.lengthM = lengthM
        self.stops = stops
    }

    private enum CodingKeys: String, CodingKey {
        case id, name, stops
        case createdAt = "created_at"
        case lengthM = "length_m"
    }
}

public struct RoundDraft: Codable, Hashable, Sendable {
    /// An id chosen by the client, which makes the request safe to retry.
    public var id: Round.ID?
    public var name: String
    /// The user name of a contributor, reviewer or owner.
    public var assignee: String
    /// Up to 200 open reports that have a position, in any order.
    public var reports: [Report.ID]
    public var instructions: String?
    public var due: CalendarDate?
    /// `latitude` and `longitude` give the crew's starting point.
    public var latitude: Double?
    public var longitude: Double?

    public init(
        id: Round.ID? = nil, name: String, assignee: String, reports: [Report.ID], instructions: String? = nil,
        due: CalendarDate? = nil, latitude: Double? = nil, longitude: Double? = nil
    ) {
        self.id = id
        self.name = name
        self.assignee = assignee
        self.reports = reports
        self.instructions = instructions
        self.due = due
        self.latitude = latitude
        self.longitude = longitude
    }
}

/// A task's position in a round.
public struct TaskStop: Codable, Hashable, Sendable {
    public var roundID: Round.ID
    public var roundName: String
    /// The number of the stop, starting at 1.
    public var number: Int
    /// The report to clean up.
    public var reportID: Report.ID
    @Nullable public var thumbnailURL: String?

    package init(roundID: Round.ID, roundName: String, number: Int, reportID: Report.ID, thumbnailURL: String?) {
        self.roundID = roundID
        self.roundName = roundName
        self.number = number
        self.reportID = reportID
        self.thumbnailURL = thumbnailURL
    }

    private enum CodingKeys: String, CodingKey {
        case number
        case roundID = "round_id"
        case roundName = "round_name"
        case reportID = "report_id"
        case thumbnailURL = "thumbnail_url"
    }
}
