/// One line of a task's history.
public struct TaskStep: Codable, Hashable, Sendable, Identifiable {
    public typealias ID = Identifier<TaskStep>
    /// The name of a `TaskState.Step`.
    public typealias Kind = Keyword<TaskStep>

    public var id: ID
    public var step: Kind
    /// The reason, or the assignee's note.
    public var text: String
    @Nullable public var actor: Person?
    public var at: Timestamp

    package init(id: ID, step: Kind, text: String, actor: Person?, at: Timestamp) {
        self.id = id
        self.step = step
        self.text = text
        self.actor = actor
        self.at = at
    }
}

public struct TaskStepDraft: Codable, Hashable, Sendable {
    /// Makes the request safe to repeat.
    public var id: TaskStep.ID?
    public var step: TaskStep.Kind
    public var text: String?
    /// With `provide`: the assignee's own, which must all have arrived.
    public var reports: [Report.ID]?
    public var paths: [WalkedPath.ID]?
    /// The version that was seen. The step is refused when there is a later one.
    public var version: Int?

    public init(
        id: TaskStep.ID? = nil, step: TaskStep.Kind, text: String? = nil, reports: [Report.ID]? = nil,
        paths: [WalkedPath.ID]? = nil, version: Int? = nil
    ) {
        self.id = id
        self.step = step
        self.text = text
        self.reports = reports
        self.paths = paths
        self.version = version
    }
}
