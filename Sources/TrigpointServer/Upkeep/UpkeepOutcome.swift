/// What came of a backup, a restore, a check or a move.
public struct UpkeepOutcome: Sendable {
    /// Told from 0 to 1 how far the files have come.
    public typealias Progress = @Sendable (Double) -> Void

    /// The originals and portraits that the database names.
    public internal(set) var files = 0
    public internal(set) var copied = 0
    public internal(set) var copiedBytes = 0
    /// Files that the database does not name.
    public internal(set) var surplus = 0
    /// What is wrong, a sentence each.
    public internal(set) var faults: [String] = []
}
