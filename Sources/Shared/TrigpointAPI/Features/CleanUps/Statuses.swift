/// What a status means to maps, rounds and blackspots, whatever it is called.
public typealias StatusMeaning = Keyword<StatusEdit>

extension StatusMeaning {
    public static let open: Self = "open"
    /// Still open, and given to a crew.
    public static let scheduled: Self = "scheduled"
    public static let cleaned: Self = "cleaned"
    public static let duplicate: Self = "duplicate"
    public static let rejected: Self = "rejected"
}

extension ProjectSettings {
    public func meaning(of status: String) -> StatusMeaning { statusMeanings?[status] ?? .open }

    /// Whether what a report with this status shows is still there.
    public func isOpen(_ status: String) -> Bool { [.open, .scheduled].contains(meaning(of: status)) }
}

public struct StatusEdit: Codable, Hashable, Sendable {
    public var name: String
    /// Unless given, a status keeps its meaning, also when it is renamed. A new one then means `open`.
    public var meaning: StatusMeaning?
    /// Statuses that are renamed to this one, or merged into it. Their reports follow.
    public var replaces: [String]?

    public init(name: String, meaning: StatusMeaning? = nil, replaces: [String]? = nil) {
        self.name = name
        self.meaning = meaning
        self.replaces = replaces
    }
}

public struct StatusList: Codable, Hashable, Sendable {
    /// All of them, in order. A new report gets the first.
    public var statuses: [StatusEdit]

    public init(statuses: [StatusEdit]) {
        self.statuses = statuses
    }
}
