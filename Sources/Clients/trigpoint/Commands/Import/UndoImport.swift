import CommandLineSupport
import TrigpointCommon
import TrigpointKit

extension Command {
    static let undoImport = Command(
        "undo-import",
        "Moves the reports that an import added to the bin, and takes its changes back, for 30 days. "
            + "What people have worked on since stays. RUN is the id that the import printed, or last.",
        operands: .one("RUN"), options: [.project, .patience, .json, .server, .token],
        example: "trigpoint undo-import last --project demo"
    ) { invocation in
        let (client, sending, project) = try (
            invocation.client(), invocation.sendOptions(), Argument(.project, invocation[.project])
        )
        var chosen = ImportRun.ID(invocation.operand)
        if invocation.operand == "last" {
            let runs = try await sending.retrying { try await client.call(API.importRuns, project).items }
            guard let last = runs.first(where: { $0.state != .undone }) else {
                throw Failure("the project has no import to undo")
            }
            chosen = last.id
        }
        guard let chosen else { throw invocation.usageError("RUN must be the id that the import printed, or last") }
        let id = Argument(.importRun, chosen)
        var run = try await sending.retrying { try await client.call(API.undoImport, project, id) }
        while run.state == .undoing {
            try await Task.sleep(for: .milliseconds(100))
            run = try await sending.retrying { try await client.call(API.importRun, project, id) }
        }
        guard !invocation.isSet(.json) else { return Terminal.result(json: run) }
        Terminal.result("Undid the import that added \(run.added.counting("report")) and changed \(run.changed).")
        if run.kept > 0 { Terminal.result("Kept \(run.kept.counting("report")) that had been worked on since.") }
    }
}
