public struct Member: Codable, Hashable, Sendable {
    public var user: Person
    public var role: Role

    package init(user: Person, role: Role) {
        self.user = user
        self.role = role
    }
}

public struct MemberEdit: Codable, Hashable, Sendable {
    public var role: Role

    public init(role: Role) {
        self.role = role
    }
}
