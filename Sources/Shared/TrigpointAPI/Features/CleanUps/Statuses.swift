/// What a status means to maps, rounds and blackspots, regardless of its name.
public typealias StatusMeaning = Keyword<StatusEdit>

extension StatusMeaning {
    public static let open: Self = "open"
    /// Still open, and assigned to a crew.
    public static let scheduled: Self = "scheduled"
    public static let cleaned: Self = "cleaned"
    public static let duplicate: Self = "duplicate"
    public static let rejected: Self = "rejected"
}

extension ProjectSettings {
    public func meaning(of status: String) -> StatusMeaning { statusMeanings?[status] ?? .open }

    /// Whether a report with this status is unresolved, that is, open or scheduled.
    public func isOpen(_ status: String) -> Bool { [.open, .scheduled].contains(meaning(of: status)) }
}

public struct StatusEdit: Codable, Hashable, Sendable {
    public var name: String
    /// If omitted, an existing status keeps its meaning, even when renamed, and a new status means `open`.
    public var meaning: StatusMeaning?
    /// The statuses that are renamed to this one or merged into it. Their reports get this status.
    public var replaces: [String]?

    public init(name: String, meaning: StatusMeaning? = nil, replaces: [String]? = nil) {
        self.name = name
        self.meaning = meaning
        self.replaces = replaces
    }
}

public struct StatusList: Codable, Hashable, Sendable {
    /// All statuses, in order. A new report gets the first.
    public var statuses: [StatusEdit]

    public init(statuses: [StatusEdit]) {
        self.statuses = statuses
    }
}
