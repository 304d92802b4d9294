/// One action on up to 1,000 tasks. It is applied to all of them, or to none.
public struct TaskBatch: Codable, Hashable, Sendable {
    public typealias Action = Keyword<TaskBatch>

    public struct TaskVersion: Codable, Hashable, Sendable {
        public var id: FieldTask.ID
        /// The version that the caller saw. Accepting is refused if there is a later one.
        public var version: Int?

        public init(id: FieldTask.ID, version: Int? = nil) { (self.id, self.version) = (id, version) }
    }

    /// `extend`, `reassign`, `withdraw`, `remind` or `accept`.
    public var action: Action
    public var tasks: [TaskVersion]
    /// For `extend`: the new due date.
    public var due: CalendarDate?
    /// For `reassign`: the new assignee, named as in a `TaskDraft`.
    public var assignee: String?
    /// For `withdraw`: the reason.
    public var text: String?

    public init(
        action: Action, tasks: [TaskVersion], due: CalendarDate? = nil, assignee: String? = nil, text: String? = nil
    ) {
        (self.action, self.tasks, self.due, self.assignee, self.text) = (action, tasks, due, assignee, text)
    }
}

extension TaskBatch.Action {
    public static let extend: Self = "extend"
    public static let reassign: Self = "reassign"
    public static let withdraw: Self = "withdraw"
    public static let remind: Self = "remind"
    public static let accept: Self = "accept"
}
