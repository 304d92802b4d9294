/// One run of an import that added or changed reports. It can be undone for 30 days.
public struct ImportRun: Codable, Hashable, Sendable, Identifiable {
    public typealias ID = Identifier<ImportRun>
    public typealias State = Keyword<ImportRun>

    public var id: ID
    /// `done`, `undoing` or `undone`.
    public var state: State
    @Nullable public var user: Person?
    public var createdAt: Timestamp
    public var added: Int
    public var changed: Int
    /// The number of added reports that undoing has kept, because someone has worked on them since.
    public var kept: Int

    package init(id: ID, state: State, user: Person?, createdAt: Timestamp, added: Int, changed: Int, kept: Int) {
        self.id = id
        self.state = state
        self.user = user
        self.createdAt = createdAt
        self.added = added
        self.changed = changed
        self.kept = kept
    }

    private enum CodingKeys: String, CodingKey {
        case id, state, user, added, changed, kept
        case createdAt = "created_at"
    }
}

extension ImportRun.State {
    public static let done: Self = "done"
    public static let undoing: Self = "undoing"
    public static let undone: Self = "undone"
}
