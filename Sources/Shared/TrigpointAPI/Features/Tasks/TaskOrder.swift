/// An order of the list of tasks. Within equal values, the newest come first.
public enum TaskOrder: String, CaseIterable, Decodable, ParameterValue {
    case newest, due, parcel, person, finding

    public static var expectation: String { "newest, due, parcel, person or finding" }

    public init?(_ text: String) { self.init(rawValue: text) }
    public var description: String { rawValue }
}

/// A part of the list of tasks that needs someone's attention.
public enum TaskConcern: String, CaseIterable, Decodable, ParameterValue {
    case unanswered, overdue, findings

    public static var expectation: String { "unanswered, overdue or findings" }

    public init?(_ text: String) { self.init(rawValue: text) }
    public var description: String { rawValue }
}

extension Parameter<TaskOrder> {
    public static let taskOrder = Self("sort", "`newest`, `due`, `parcel`, `person` or, for reviewers, `finding`.")
}

extension Parameter<TaskConcern> {
    public static let taskConcern = Self(
        "only", "`unanswered`, `overdue` or, for reviewers, `findings`: tasks with a bad or doubtful one.")
}
