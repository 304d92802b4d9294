import CommandLineSupport
import TrigpointCommon
import TrigpointOperations
import TrigpointServer
import TrigpointServices
import TrigpointStore

extension Command {
    static let check = Command(
        "check",
        "Names the files that are missing or damaged, and the counts that are wrong. It reads every original, and can run beside the server.",
        options: Option.store + [.rebuildPreviews, .rebuildCounts], example: "trigpoint check --data ./data"
    ) { invocation in
        let store = try Administration(existing: invocation.storeLocation())
        var unrendered: [String] = []
        if invocation.isSet(.rebuildCounts) {
            try await store.rebuildCounts()
            Terminal.result("Rebuilt the counts.")
        }
        if invocation.isSet(.rebuildPreviews) {
            let outcome = try await showingProgress("Rendering") {
                try await store.rebuildPreviews(imagingWorkerCommand: Trigpoint.imagingWorkerCommand, progress: $0)
            }
            unrendered = outcome.faults
            for fault in unrendered { Terminal.result(fault.printable) }
            Terminal.result("Rebuilt the previews of \((outcome.files - unrendered.count).counting("photo")).")
        }
        let outcome = try await showingProgress("Reading") { try await store.check(progress: $0) }
        if outcome.surplus > 0, outcome.faults.isEmpty {
            Terminal.result("No report uses \(outcome.surplus.counting("file")), which does no harm.")
        }
        try outcome.requireNoFaults(
            "checked \(outcome.files.counting("file")), and found \(outcome.faults.count.counting("fault"))")
        guard unrendered.isEmpty else { throw Failure("not every preview could be made") }
        Terminal.result("Checked \(outcome.files.counting("file")), the database and its counts: all is well.")
    }
}

extension Option {
    fileprivate static let rebuildPreviews = Option("rebuild-previews", "First make every preview and thumbnail again.")
    fileprivate static let rebuildCounts = Option(
        "rebuild-counts", "First count the map, the feed, votes, comments and storage again, and mend contradictions.")
}
