import CommandLineSupport
import Foundation
import TrigpointKit

extension Command {
    static let export = Command(
        "export", "Saves a project's reports, paths or areas as one file, or the whole project as an archive.",
        options: [
            .exportedProject, .format, .output, .layer, .folderField, .semicolons, .includePrivate, .title, .summary,
            .perPage, .notes, .stamp, .marks, .task, .search,
            .status, .author, .bbox, .matchingField, .from, .to, .server, .token,
        ],
        example: "trigpoint export --project demo --format csv --status open --output open.csv"
    ) { invocation in
        var filter = try ReportFilter(
            bbox: invocation.parsed(.bbox), search: invocation[.search], author: invocation[.author],
            from: invocation.parsed(.from), to: invocation.parsed(.to))
        (filter.task, filter.status) = (try invocation.parsed(.task), invocation[.status])
        filter.fields = try invocation.fields().mapValues { FieldFilter(value: $0.description) }
        let arguments = try [
            Argument(.project, invocation[.exportedProject]), Argument(.exportFormat, invocation.parsed(.format)),
            Argument(.layer, invocation.parsed(.layer)), Argument(.folderField, invocation[.folderField]),
            Argument(.semicolons, invocation.isSet(.semicolons) ? true : nil),
            Argument(.includesPrivate, invocation.isSet(.includePrivate) ? true : nil),
            Argument(.title, invocation[.title]), Argument(.summary, invocation[.summary]),
            Argument(.photosPerPage, invocation.parsed(.perPage)),
            Argument(.notes, invocation.isSet(.notes) ? true : nil),
            Argument(.stamp, invocation.isSet(.stamp) ? true : nil),
            Argument(.marks, invocation.isSet(.marks) ? true : nil),
        ]
        let output = invocation[.output] ?? ""
        let client = try invocation.client()
        do {
            try await waitingForIndex {
                try await client.download(API.export, arguments + filter.arguments, to: URL(filePath: output))
            }
        } catch ClientError.unreachable(let server, let reason) {
            // The server aborts an export when it finds a damaged original.
            let failure = ClientError.unreachable(server: server, reason: reason)
            throw Failure("\(failure). Nothing was saved. If the server broke the export off, its log says why")
        }
        Terminal.result("Saved \(output).".printable)
        for warning in await invocation.likelyTypos(in: filter, askingWith: client) { Terminal.note(warning.printable) }
    }
}

/// Retries a request for up to an hour while the server refuses filters because it is indexing a large import.
private func waitingForIndex(_ request: () async throws -> Void) async throws {
    let deadline = ContinuousClock.now + .seconds(3600)
    var hasWaited = false
    while true {
        do {
            return try await request()
        } catch let problem as Problem where problem.code == .indexing && .now < deadline {
            if !hasWaited { Terminal.note("Waiting until an import or another large change has ended.") }
            hasWaited = true
            try await Task.sleep(for: .seconds(1))
        }
    }
}

extension Invocation {
    /// Returns warnings about statuses and fields that the project does not have. They are not errors, because reports
    /// can keep a field that no form has, and a script may ask for any status.
    fileprivate func likelyTypos(in filter: ReportFilter, askingWith client: Client) async -> [String] {
        let slug = self[.exportedProject] ?? ""
        var warnings: [String] = []
        if let status = self[.status], let known = try? await client.project(slug).settings.statuses,
            !known.contains(status)
        {
            warnings.append("The project has no status \"\(status)\". It has: \(known.joined(separator: ", ")).")
        }
        var keys = Set(filter.fields.keys)
        if let key = self[.folderField], key != "status" { keys.insert(key) }
        if !keys.isEmpty, let forms = try? await client.forms(of: slug).forms {
            let known = Set(forms.flatMap(\.fields).map(\.key))
            let hint = known.isEmpty ? "" : " They have: \(known.sorted().joined(separator: ", "))."
            warnings += keys.subtracting(known).sorted().map { "No form of the project has a field \"\($0)\".\(hint)" }
        }
        return warnings
    }
}

extension Option {
    fileprivate static let exportedProject = Option("project", value: "SLUG", "The project.", .required)
    fileprivate static let format = Option(
        "format", value: "FORMAT", "The kind of file: \(ExportFormat.expectation).", .required)
    fileprivate static let output = Option(
        "output", value: "FILE", "Where to save it. A file that is there is replaced.", .required)
    fileprivate static let layer = Option("layer", value: "LAYER", "paths, areas or tasks, instead of the reports.")
    fileprivate static let folderField = Option(
        "folder-field", value: "KEY", "For zip: the field, or status, whose values name the folders.")
    fileprivate static let semicolons = Option("semicolons", "For CSV: semicolons and decimal commas.")
    fileprivate static let includePrivate = Option(
        "include-private", "For pdf: also print private fields and reviewers' reasons.")
    fileprivate static let title = Option("title", value: "TEXT", "For progress: the report's title.")
    fileprivate static let summary = Option(
        "summary", value: "TEXT", "For progress: a few sentences for the first page.")
    fileprivate static let perPage = Option("per-page", value: "N", "For progress: 1, 2 or 4 photos a page.")
    fileprivate static let notes = Option("notes", "For progress: also print the crew's notes.")
    fileprivate static let stamp = Option("stamp", "For zip: copies that carry the time, the position and the job.")
    fileprivate static let marks = Option("marks", "For zip: copies with their marks drawn in.")
    fileprivate static let task = Option("task", value: "ID", "Only this task and what was sent for it.")
    fileprivate static let search = Option("search", value: "WORDS", "Only reports with all of these words.")
    fileprivate static let status = Option("status", value: "STATUS", "Only reports with this status.")
    fileprivate static let author = Option("author", value: "NAME", "Only reports by this user.")
    fileprivate static let bbox = Option("bbox", value: "W,S,E,N", "Only what is inside this box.")
    fileprivate static let matchingField = Option(
        field.name, value: "KEY=VALUE", "Only reports with this value.", .repeated)
    fileprivate static let from = Option("from", value: "DATE", "Only reports taken on or after this date.")
    fileprivate static let to = Option("to", value: "DATE", "Only reports taken on or before this date.")
}
