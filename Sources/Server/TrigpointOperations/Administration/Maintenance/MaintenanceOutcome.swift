/// What came of a backup, a restore, a check or a move.
package struct MaintenanceOutcome: Sendable {
    /// Told from 0 to 1 how far the files have come.
    package typealias Progress = @Sendable (Double) -> Void

    /// The originals and portraits that the database names.
    package var files = 0
    package var copied = 0
    package var copiedBytes = 0
    /// Files that the database does not name. In a backup, those that only earlier generations name.
    package var surplus = 0
    /// Files that were removed from a backup, because no generation names them any more.
    package var removed = 0
    /// How many generations a backup now has, and how many were dropped because they were damaged.
    package var generations = 0
    package var damagedGenerations = 0
    /// What is wrong, a sentence each.
    package var faults: [String] = []
}
