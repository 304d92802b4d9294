public struct TaskDraft: Codable, Hashable, Sendable {
    /// An id chosen by the client, which makes the request safe to retry.
    public var id: FieldTask.ID?
    public var name: String
    public var instructions: String?
    /// The user name, e-mail address, reference or full name of a contributor, reviewer or owner.
    public var assignee: String
    public var due: CalendarDate?
    public var area: Area.ID?
    public var latitude: Double?
    public var longitude: Double?
    /// Defaults to 1.
    public var minPhotos: Int?
    /// Whether the answer may hold only photos from the app's own shutter.
    public var isShutterOnly: Bool?
    /// Your own reference for the task.
    public var reference: String?
    /// Your own values, such as a claim number: at most 50. The assignee does not get them.
    public var attributes: [String: String]?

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
        case id, name, instructions, assignee, due, area, latitude, longitude, reference, attributes
        case isShutterOnly = "is_shutter_only"
        case minPhotos = "min_photos"
    }
}

/// The same task for each of several areas.
public struct AreaTasksDraft: Codable, Hashable, Sendable {
    /// The template. Each task's name combines the template's name with the name of its area.
    public var task: TaskDraft
    public var areas: [Area.ID]

    public init(task: TaskDraft, areas: [Area.ID]) {
        self.task = task
        self.areas = areas
    }
}

/// A change to a task. Omitted values stay unchanged.
public struct TaskEdit: Codable, Hashable, Sendable {
    public var name: String?
    public var instructions: String?
    /// The assignee's user name. Assigning the task to someone else resets its state to new.
    public var assignee: String?
    /// The due date, or an empty string for none.
    public var due: String?
    public var minPhotos: Int?
    public var isShutterOnly: Bool?
    /// Your own reference, or an empty string for none.
    public var reference: String?
    /// The values to set. An empty string removes one, and the others stay. A decided task only takes new ones.
    public var attributes: [String: String]?
    /// The version that the editor saw. The edit is refused if there is a later one.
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
        case name, instructions, assignee, due, version, reference, attributes
        case isShutterOnly = "is_shutter_only"
        case minPhotos = "min_photos"
    }
}
