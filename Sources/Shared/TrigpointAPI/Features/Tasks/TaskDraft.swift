public struct TaskDraft: Codable, Hashable, Sendable {
    /// Makes the request safe to repeat.
    public var id: FieldTask.ID?
    public var name: String
    public var instructions: String?
    /// The user name of a contributor, reviewer or owner.
    public var assignee: String
    public var due: CalendarDate?
    public var area: Area.ID?
    public var latitude: Double?
    public var longitude: Double?
    /// 1 unless given.
    public var minPhotos: Int?

    public init(
        id: FieldTask.ID? = nil, name: String, instructions: String? = nil, assignee: String, due: CalendarDate? = nil,
        area: Area.ID? = nil, latitude: Double? = nil, longitude: Double? = nil, minPhotos: Int? = nil
    ) {
        self.id = id
        self.name = name
        self.instructions = instructions
        self.assignee = assignee
        self.due = due
        self.area = area
        self.latitude = latitude
        self.longitude = longitude
        self.minPhotos = minPhotos
    }

    private enum CodingKeys: String, CodingKey {
        case id, name, instructions, assignee, due, area, latitude, longitude
        case minPhotos = "min_photos"
    }
}

/// The same task for each of several areas.
public struct AreaTasksDraft: Codable, Hashable, Sendable {
    /// Each task is named after this and its area.
    public var task: TaskDraft
    public var areas: [Area.ID]

    public init(task: TaskDraft, areas: [Area.ID]) {
        self.task = task
        self.areas = areas
    }
}

/// What is left out stays as it is.
public struct TaskEdit: Codable, Hashable, Sendable {
    public var name: String?
    public var instructions: String?
    /// Someone else makes it a new task again.
    public var assignee: String?
    /// Empty for none.
    public var due: String?
    public var minPhotos: Int?
    /// The version that was seen. The edit is refused when there is a later one.
    public var version: Int?

    public init(
        name: String? = nil, instructions: String? = nil, assignee: String? = nil, due: String? = nil,
        minPhotos: Int? = nil, version: Int? = nil
    ) {
        self.name = name
        self.instructions = instructions
        self.assignee = assignee
        self.due = due
        self.minPhotos = minPhotos
        self.version = version
    }

    private enum CodingKeys: String, CodingKey {
        case name, instructions, assignee, due, version
        case minPhotos = "min_photos"
    }
}
