/// The state of a task. `transitions` lists every change of state.
public enum TaskState: String, CaseIterable, Sendable {
    case new, open, provided, accepted, declined, returned, withdrawn

    public enum Step: String, CaseIterable, Sendable {
        case see, provide, accept, decline, `return`, reassign, withdraw, reopen

        /// Whether the assignee takes this step. A reviewer takes the others.
        public var isAssignees: Bool { self == .see || self == .provide }
        public var needsReason: Bool { self == .decline || self == .return || self == .reopen }
    }

    private static let transitions: [(step: Step, from: [TaskState], to: TaskState)] = [
        (.see, [.new], .open),
        (.provide, [.new, .open, .returned], .provided),
        (.accept, [.provided], .accepted),
        (.decline, [.provided], .declined),
        (.return, [.provided], .returned),
        (.reassign, [.new, .open, .returned], .new),
        (.withdraw, [.new, .open, .returned], .withdrawn),
        (.reopen, [.accepted, .declined], .provided),
    ]

    /// The state after a step, or nil if the step is not allowed in this state.
    public func after(_ step: Step) -> TaskState? {
        Self.transitions.first { $0.step == step && $0.from.contains(self) }?.to
    }

    /// Whether the assignee can still change the answer.
    public var isEditable: Bool { after(.provide) != nil }
}
