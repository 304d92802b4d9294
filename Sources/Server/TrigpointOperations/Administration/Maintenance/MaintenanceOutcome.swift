/// The result of a backup, restore, check or store migration.
package struct MaintenanceOutcome: Sendable {
    /// Receives the fraction of the files processed so far, from 0 to 1.
    package typealias Progress = @Sendable (Double) -> Void

    /// The number of originals and portraits that the database refers to.
    package var files = 0
    package var copied = 0
    package var copiedBytes = 0
    /// The number of files that the database does not refer to. In a backup, those that only older generations need.
    package var surplus = 0
    /// The number of files removed from a backup because no generation refers to them.
    package var removed = 0
    /// The number of generations in the backup.
    package var generations = 0
    /// The number of generations dropped because they were damaged.
    package var damagedGenerations = 0
    /// The problems found, one sentence each.
    package var faults: [String] = []
}
