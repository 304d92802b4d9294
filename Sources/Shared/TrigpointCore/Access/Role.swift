/// What a member may do in a project. Each role includes those before it.
public enum Role: String, CaseIterable, Comparable, Sendable {
    /// Sees reports, originals and capture records.
    case viewer
    /// Adds reports, and edits and deletes their own.
    case contributor
    /// Edits and deletes any report, sets its status, and reads the history.
    case reviewer
    /// Changes the project's settings and members.
    case owner

    private var rank: Int { Self.allCases.firstIndex(of: self) ?? 0 }

    public static func < (left: Role, right: Role) -> Bool { left.rank < right.rank }
}
