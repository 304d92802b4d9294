import CommandLineSupport
import TrigpointCommon
import TrigpointOperations
import TrigpointServer
import TrigpointServices
import TrigpointStore

extension Command {
    static let backup = Command(
        "backup",
        "Saves the database, the originals and the keys in a folder. It can run beside the server. Later runs add a generation, and copy only new files.",
        options: Option.store + [.backupFolder, .keep, .prune, .verifyBackup],
        example: "trigpoint backup --data ./data --output /mnt/backup/trigpoint"
    ) { invocation in
        let path = try invocation.value(.backupFolder, mustBe: "a folder") { $0.isEmpty ? nil : $0 } ?? ""
        let count = try invocation.number(.keep, in: 1...100) ?? Backup.defaultGenerations
        let store = try Administration(existing: invocation.storeLocation())
        let outcome = try await showingProgress("Copying") {
            try await Backup(path: path).update(
                from: store, keeping: count, pruning: invocation.isSet(.prune),
                verifying: invocation.isSet(.verifyBackup), progress: $0)
        }
        let copied = "\(outcome.copied) new, \(outcome.copiedBytes.asByteCount)"
        Terminal.result("Backed up the database and \(outcome.files.counting("file")) to \(path.printable): \(copied).")
        let erased =
            outcome.surplus > 0 ? ", with \(outcome.surplus.counting("file")) that the store has erased since" : ""
        Terminal.result("It holds \(outcome.generations.counting("generation"))\(erased).")
        if outcome.removed > 0 {
            Terminal.result("Removed \(outcome.removed.counting("file")) that none of them names.")
        }
        if outcome.damagedGenerations > 0 {
            Terminal.note(
                "Dropped \(outcome.damagedGenerations.counting("damaged generation")). Check the backup's disk.")
        }
        try outcome.requireNoFaults("the backup lacks these files, and is otherwise whole")
    }

    static let restore = Command(
        "restore",
        "Makes a store from a backup's folder, or from one of the generations in its earlier/. It never overwrites data.",
        operands: .one("PATH"), options: [.data],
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
        "verify", "Read all files of earlier runs, not just a share, and replace those that are damaged.")
    fileprivate static let prune = Option(
        "prune", "Remove now the files that the store has erased, and the generations that name them.")
    fileprivate static let keep = Option(
        "keep", value: "N", "How many generations to keep.", default: "\(Backup.defaultGenerations)")
}
