/// A request to one person for photos. It is not named `Task` because Swift has a type of that name.
public struct FieldTask: Codable, Hashable, Sendable, Identifiable {
    public typealias ID = Identifier<FieldTask>

    public var id: ID
    public var name: String
    public var instructions: String
    public var assignee: Person
    /// The due date, in the project's time zone.
    @Nullable public var due: CalendarDate?
    @Nullable public var area: Area?
    /// The position to visit, for a task that has no area.
    @Nullable public var point: Point?
    public var minPhotos: Int
    public var state: TaskState
    /// The reviewer's reason, while the task is returned or declined.
    @Nullable public var reason: String?
    /// What the assignee wrote with the last answer.
    public var note: String
    /// The reports that were sent for the task and that the caller may see.
    public var reports: [Report.ID]
    public var paths: [WalkedPath.ID]
    public var photoCount: Int
    public var createdAt: Timestamp
    public var updatedAt: Timestamp
    /// Increases with each change.
    public var version: Int
    /// The task's position in its round, if it belongs to one.
    public var stop: TaskStop?
    /// Whether the task can still be answered. The same as `TaskState.isEditable`.
    public var awaitsAnswer: Bool?
    /// The end of the due date. Set only while the task awaits an answer.
    public var overdueAt: Timestamp?
    /// Whether the answer may hold only photos from the app's own shutter.
    public var isShutterOnly: Bool?
    /// The organisation's own reference for the task.
    public var reference: String?
    /// The organisation's own reference for the assignee. Contributors do not get it.
    public var assigneeReference: String?
    /// True while the task awaits an answer from someone who cannot be mailed a reminder. Only reviewers get it.
    public var assigneeGetsNoMail: Bool?
    /// The organisation's own values, such as a claim number. Contributors do not get them.
    public var attributes: [String: String]?
    /// The worst finding in the answer, from shortly after it has arrived. Only reviewers get it.
    public var worstFinding: WorstFinding?

    package init(
        id: ID, name: String, instructions: String, assignee: Person, due: CalendarDate?, area: Area?, point: Point?,
        minPhotos: Int, state: TaskState, reason: String?, note: String, reports: [Report.ID], paths: [WalkedPath.ID],
        photoCount: Int, createdAt: Timestamp, updatedAt: Timestamp, version: Int
    ) {
        self.id = id
        self.name = name
        self.instructions = instructions
        self.assignee = assignee
        self.due = due
        self.area = area
        self.point = point
        self.minPhotos = minPhotos
        self.state = state
        self.reason = reason
        self.note = note
        self.reports = reports
        self.paths = paths
        self.photoCount = photoCount
        self.createdAt = createdAt
        self.updatedAt = updatedAt
        self.version = version
    }

    public var target: Target? { area?.geometry.outline.map(Target.area) ?? point?.position.map(Target.point) }

    private enum CodingKeys: String, CodingKey {
        case id, name, instructions, assignee, due, area, point, state, reason, note, reports, paths, version, stop
        case reference, attributes
        case isShutterOnly = "is_shutter_only"
        case assigneeReference = "assignee_reference"
        case assigneeGetsNoMail = "assignee_gets_no_mail"
        case worstFinding = "worst_finding"
        case minPhotos = "min_photos"
        case awaitsAnswer = "awaits_answer"
        case overdueAt = "overdue_at"
        case photoCount = "photo_count"
        case createdAt = "created_at"
        case updatedAt = "updated_at"
    }
}

public struct WorstFinding: Codable, Hashable, Sendable {
    public var outcome: Finding.Outcome
    public var summary: String

    package init(outcome: Finding.Outcome, summary: String) { (self.outcome, self.summary) = (outcome, summary) }
}

/// The task that a report or a path was sent for.
public struct TaskSummary: Codable, Hashable, Sendable {
    public var id: FieldTask.ID
    public var name: String
    public var state: TaskState

    package init(id: FieldTask.ID, name: String, state: TaskState) {
        self.id = id
        self.name = name
        self.state = state
    }
}

extension TaskState: TextCodable {
    public static var expectation: String { "one of \(allCases.map(\.rawValue).joined(separator: ", "))" }

    public init?(_ text: String) { self.init(rawValue: text) }
    public var description: String { rawValue }

    public init(from decoder: any Decoder) throws { self = try Self.decodeText(from: decoder) }
    public func encode(to encoder: any Encoder) throws { try description.encode(to: encoder) }
}
