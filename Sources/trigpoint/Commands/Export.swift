import CommandLineSupport
import Foundation
import TrigpointKit

extension Command {
    static let export = Command(
        "export", "Saves a project's reports as one file.",
        options: [.exportedProject, .format, .output, .task, .search, .from, .to, .server, .token],
        example: "trigpoint export --project demo --format evidence --output demo.zip"
    ) { invocation in
        let formats = ["pdf", "evidence"]
        let format = try invocation.value(.format, mustBe: formats.joined(separator: " or ")) {
            formats.contains($0) ? $0 : nil
        }
        var filter = try ReportFilter(
            search: invocation[.search], from: invocation.parsed(.from), to: invocation.parsed(.to))
        filter.task = try invocation.parsed(.task)
        let output = invocation[.output] ?? ""
        try await invocation.client().download(
            API.export,
            [Argument(.project, invocation[.exportedProject]), Argument(.format, format)] + filter.arguments,
            to: URL(filePath: output))
        Terminal.result("Saved \(output).".printable)
    }
}

extension Option {
    fileprivate static let exportedProject = Option("project", value: "SLUG", "The project.", .required)
    fileprivate static let format = Option("format", value: "FORMAT", "pdf, or evidence for a sealed ZIP.", .required)
    fileprivate static let output = Option(
        "output", value: "FILE", "Where to save it. A file that is there is replaced.", .required)
    fileprivate static let task = Option("task", value: "ID", "Only this task and what was sent for it.")
    fileprivate static let search = Option("search", value: "WORDS", "Only reports with all of these words.")
    fileprivate static let from = Option("from", value: "DATE", "Only reports taken on or after this date.")
    fileprivate static let to = Option("to", value: "DATE", "Only reports taken on or before this date.")
}
