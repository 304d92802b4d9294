/// A new job.
public struct JobDraft: Codable, Hashable, Sendable {
    /// Unique in the project, whatever its case and accents.
    public var number: String
    public var name: String?
    public var address: String?
    public var client: String?
    public var position: Point?
    public var outline: MultiPolygon?
    public var crew: Crew.ID?
    /// The names of the required shots.
    public var checklist: [String]?

    public init(
        number: String, name: String? = nil, address: String? = nil, client: String? = nil, position: Point? = nil,
        outline: MultiPolygon? = nil, crew: Crew.ID? = nil, checklist: [String]? = nil
    ) {
        self.number = number
        self.name = name
        self.address = address
        self.client = client
        self.position = position
        self.outline = outline
        self.crew = crew
        self.checklist = checklist
    }
}

/// A change to a job, which also confirms it. Omitted values stay unchanged.
public struct JobEdit: Codable, Hashable, Sendable {
    /// A new number is written into the job's reports. The old one still leads to the job.
    public var number: String?
    public var name: String?
    public var address: String?
    public var client: String?
    public var position: Change<Point?>
    public var outline: Change<MultiPolygon?>
    public var crew: Change<Crew.ID?>
    public var checklist: [String]?
    public var isOpen: Bool?
    /// Stops its former numbers from leading to it.
    public var forgetsFormerNumbers: Bool?

    public init(
        number: String? = nil, name: String? = nil, address: String? = nil, client: String? = nil,
        position: Change<Point?> = .keep, outline: Change<MultiPolygon?> = .keep, crew: Change<Crew.ID?> = .keep,
        checklist: [String]? = nil, isOpen: Bool? = nil
    ) {
        self.number = number
        self.name = name
        self.address = address
        self.client = client
        self.position = position
        self.outline = outline
        self.crew = crew
        self.checklist = checklist
        self.isOpen = isOpen
    }

    private enum CodingKeys: String, CodingKey {
        case number, name, address, client, position, outline, crew, checklist
        case isOpen = "is_open"
        case forgetsFormerNumbers = "forgets_former_numbers"
    }
}

public struct JobMerger: Codable, Hashable, Sendable {
    /// The job that stays, and gets the reports.
    public var into: SiteJob.ID

    public init(into: SiteJob.ID) {
        self.into = into
    }
}
