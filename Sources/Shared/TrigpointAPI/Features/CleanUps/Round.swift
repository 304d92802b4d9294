/// Reports that a crew is to clean up: a task for each, in a short order.
public struct Round: Codable, Hashable, Sendable, Identifiable {
    public typealias ID = Identifier<Round>

    public var id: ID
    public var name: String
    public var createdAt: Timestamp
    /// From the first stop to the last, as the crow flies.
    public var lengthM: Double
    /// In their order, as far as the caller may see them.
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
    /// Makes the request safe to repeat.
    public var id: Round.ID?
    public var name: String
    /// The user name of a contributor, reviewer or owner.
    public var assignee: String
    /// Up to 200 open ones with a position, in any order.
    public var reports: [Report.ID]
    public var instructions: String?
    public var due: CalendarDate?
    /// With `longitude`, where the crew sets out from.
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

/// A task's place in a round.
public struct TaskStop: Codable, Hashable, Sendable {
    public var roundID: Round.ID
    public var roundName: String
    /// Counted from 1.
    public var number: Int
    /// What is to be cleaned up.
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
