import CommandLineSupport
import TrigpointKit

extension Command {
    static let upload = Command(
        "upload",
        "Sends photos to a project, one report for each. Folders are searched recursively. "
            + "Running it again sends only what is missing, and continues a photo where it stopped.",
        operands: .oneOrMore("PATH"),
        options: [.project, .field, .form, .title, .track, .clockOffset, .jobs, .patience, .json, .server, .token],
        example: "trigpoint upload ~/Pictures/survey --project demo --field job_number=4711"
    ) { invocation in
        var options = try invocation.sendOptions()
        options.parallelism = try invocation.number(.jobs, in: 1...64) ?? options.parallelism
        let fields = try invocation.fields()

        let placing = try await TrackGeotagger(invocation)
        let client = try invocation.client()
        let target = try await UploadTarget(slug: invocation[.project] ?? "", client: client, retrying: options)
        let template = ReportDraft(
            title: invocation[.title], form: invocation[.form],
            fields: try target.forms.validateFields(fields, form: invocation[.form]))
        let log = UploadLog(printsJSON: invocation.isSet(.json))
        try await Outbox.with(folder: invocation.userFolder("XDG_STATE_HOME", else: ".local/state")) { outbox in
            try await UploadRun(target: target, template: template, placing: placing, outbox: outbox, log: log)
                .send(invocation.operands, using: client, options: options)
        }
        try log.finish()
    }
}

extension Option {
    fileprivate static let title = Option(
        "title", value: "TEXT", "A title for every report. Where the project needs one, the default is the file name.")
    fileprivate static let form = Option(
        "form", value: "KEY", "The content type, where the project has several. The default is its first.")
    fileprivate static let jobs = Option("jobs", value: "N", "How many photos to send at once.", default: "4")
}
