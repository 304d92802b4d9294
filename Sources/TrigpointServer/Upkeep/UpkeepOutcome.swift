/// What came of a backup, a restore, a check or a move.
public struct UpkeepOutcome: Sendable {
    /// Told from 0 to 1 how far the files have come.
    public typealias Progress = @Sendable (Double) -> Void

    /// The originals and portraits that the database names.
    public internal(set) var files = 0
    public internal(set) var copied = 0
    public internal(set) var copiedBytes = 0
    /// Files that the database does not name. In a backup, those that only earlier generations name.
    public internal(set) var surplus = 0
    /// Files that were removed from a backup, because no generation names them any more.
    public internal(set) var removed = 0
    /// How many generations a backup now has, and how many were dropped because they were damaged.
    public internal(set) var generations = 0
    public internal(set) var damagedGenerations = 0
    /// What is wrong, a sentence each.
    public internal(set) var faults: [String] = []
}
