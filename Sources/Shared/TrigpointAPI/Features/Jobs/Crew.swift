/// A group of members who work on the same jobs.
public struct Crew: Codable, Hashable, Sendable, Identifiable {
    public typealias ID = Identifier<Crew>

    public var id: ID
    public var name: String
    public var members: [Person]

    package init(id: ID, name: String, members: [Person]) {
        self.id = id
        self.name = name
        self.members = members
    }
}

public struct CrewSummary: Codable, Hashable, Sendable {
    public var id: Crew.ID
    public var name: String

    package init(id: Crew.ID, name: String) {
        self.id = id
        self.name = name
    }
}

public struct CrewDraft: Codable, Hashable, Sendable {
    public var name: String
    /// User names.
    public var members: [String]

    public init(name: String, members: [String]) {
        self.name = name
        self.members = members
    }
}
