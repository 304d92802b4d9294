/// One entry in a task's history.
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
    /// An id chosen by the client, which makes the request safe to retry.
    public var id: TaskStep.ID?
    public var step: TaskStep.Kind
    public var text: String?
    /// For `provide`: the reports that answer the task. They must be the assignee's own, and all must have arrived.
    public var reports: [Report.ID]?
    public var paths: [WalkedPath.ID]?
    /// The version of the task that the caller saw. The step is refused if there is a later one.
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
