import CommandLineSupport
import TrigpointServer

extension Command {
    static let backup = Command(
        "backup",
        "Saves the database, the originals and the keys in a folder. It can run beside the server, and later runs copy only new files.",
        options: Option.store + [.backupFolder, .prune, .verifyBackup],
        example: "trigpoint backup --data ./data --output /mnt/backup/trigpoint"
    ) { invocation in
        let path = try invocation.value(.backupFolder, mustBe: "a folder") { $0.isEmpty ? nil : $0 } ?? ""
        let (store, isPruning) = (try Administration(existing: invocation.storeLocation()), invocation.isSet(.prune))
        let outcome = try await showingProgress("Copying") {
            try await Backup(path: path).update(
                from: store, pruning: isPruning, verifying: invocation.isSet(.verifyBackup), progress: $0)
        }
        let copied = "\(outcome.copied) new, \(outcome.copiedBytes.asByteCount)"
        Terminal.result("Backed up the database and \(outcome.files.counting("file")) to \(path.printable): \(copied).")
        if outcome.surplus > 0 {
            let surplus = "\(outcome.surplus.counting("file")) that the store has erased"
            Terminal.result(isPruning ? "Removed \(surplus)." : "It still holds \(surplus). --prune removes them.")
        }
        try outcome.requireNoFaults("the backup lacks these files, and is otherwise whole")
    }

    static let restore = Command(
        "restore", "Makes a store from a backup. It never overwrites data.", operands: .one("PATH"), options: [.data],
        example: "trigpoint restore /mnt/backup/trigpoint --data ./data"
    ) { invocation in
        let folder = try invocation.dataFolder()
        let outcome = try await showingProgress("Copying") {
            try await Backup(path: invocation.operand).restore(to: folder, progress: $0)
        }
        let restored = (outcome.files - outcome.faults.count).counting("file")
        Terminal.result("Restored the database and \(restored) to \(folder.printable).")
        try outcome.requireNoFaults("the backup has no good copy of these files. All else has been restored")
    }
}

extension Option {
    fileprivate static let backupFolder = Option(
        "output", value: "PATH", "A new or empty folder, or an earlier backup of this store.", .required)
    fileprivate static let verifyBackup = Option(
        "verify", "Read the files of earlier runs too, and replace those that are damaged.")
    fileprivate static let prune = Option("prune", "Remove from the backup the files that the store has erased.")
}
