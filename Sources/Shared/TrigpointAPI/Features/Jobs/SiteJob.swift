import TrigpointCore

/// A piece of work at one place. A report belongs to the job whose number is in its field `job_number`.
public struct SiteJob: Codable, Hashable, Sendable, Identifiable {
    public typealias ID = Identifier<SiteJob>

    /// The key of the field that holds a job's number.
    public static let field = "job_number"
    public static let maxWaiting = 100

    public var id: ID
    public var number: String
    /// Numbers that were merged into it or that it had before, and that still lead to it. Lists omit them.
    public var formerNumbers: [String]?
    public var name: String
    public var address: String
    public var client: String
    @Nullable public var position: Point?
    @Nullable public var outline: MultiPolygon?
    @Nullable public var crew: CrewSummary?
    public var isOpen: Bool
    /// False for a job that an unknown number made, until the office confirms it.
    public var isConfirmed: Bool
    /// The shots that the crew must take, in their order.
    public var checklist: [RequiredShot]
    /// The newest report that the caller sees.
    @Nullable public var latest: LatestReport?
    /// How many of the reports that the caller sees wait for review, counted up to 100.
    public var waiting: Int
    /// Omitted if there are none.
    public var documents: [ReportDocument]?

    package init(
        id: ID, number: String, name: String, address: String, client: String, position: Point?, outline: MultiPolygon?,
        crew: CrewSummary?, isOpen: Bool, isConfirmed: Bool, checklist: [RequiredShot], latest: LatestReport?,
        waiting: Int
    ) {
        self.id = id
        self.number = number
        self.name = name
        self.address = address
        self.client = client
        self.position = position
        self.outline = outline
        self.crew = crew
        self.isOpen = isOpen
        self.isConfirmed = isConfirmed
        self.checklist = checklist
        self.latest = latest
        self.waiting = waiting
    }

    private enum CodingKeys: String, CodingKey {
        case id, number, name, address, client, position, outline, crew, checklist, latest, waiting, documents
        case isOpen = "is_open"
        case formerNumbers = "former_numbers"
        case isConfirmed = "is_confirmed"
    }
}

/// One line of a job's checklist.
public struct RequiredShot: Codable, Hashable, Sendable {
    public var name: String
    /// A report that was sent for it, and has not been rejected.
    @Nullable public var reportID: Report.ID?

    package init(name: String, reportID: Report.ID?) {
        self.name = name
        self.reportID = reportID
    }

    private enum CodingKeys: String, CodingKey {
        case name
        case reportID = "report_id"
    }
}

/// A job's newest report.
public struct LatestReport: Codable, Hashable, Sendable {
    public var id: Report.ID
    public var createdAt: Timestamp
    @Nullable public var thumbnailURL: String?
    @Nullable public var position: Point?

    package init(id: Report.ID, createdAt: Timestamp, thumbnailURL: String?, position: Point?) {
        self.id = id
        self.createdAt = createdAt
        self.thumbnailURL = thumbnailURL
        self.position = position
    }

    private enum CodingKeys: String, CodingKey {
        case id, position
        case createdAt = "created_at"
        case thumbnailURL = "thumbnail_url"
    }
}

/// The job that a report belongs to.
public struct JobSummary: Codable, Hashable, Sendable {
    public var id: SiteJob.ID
    public var number: String
    public var name: String
    /// Omitted if the job names none.
    public var client: String?

    package init(id: SiteJob.ID, number: String, name: String, client: String? = nil) {
        self.client = client
        self.id = id
        self.number = number
        self.name = name
    }
}
