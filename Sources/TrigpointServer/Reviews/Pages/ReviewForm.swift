import HTML
import TrigpointAPI

/// A box for the reason or the note, and a button for each action. A page can hold many.
struct ReviewForm {
    static let bulkID = "review-ticked"

    let url: String
    /// Nil for the form that acts on the reports that are ticked.
    let report: Report?
    /// What this very form held when it was refused.
    let sent: Form

    func html(
        label: String = "Reason or note", offering actions: [Review.Action],
        buttonText: (Review.Action) -> String = { $0 == .note ? "Add note" : $0.description.asLabel }
    ) -> HTML {
        let id = report.map { "review-\($0.id)" } ?? Self.bulkID
        let complaint = sent.problem.flatMap { $0.field == "text" ? "Your text" + $0.detail.dropFirst(4) : nil }
        return Tag.form("review-form", .id(id), .method("post"), .action(url)) {
            // Makes a double click, or a reload, a repeat.
            Tag.input(.type("hidden"), .name("review"), .value(Review.ID().description))
            if let report {
                Tag.input([.type("hidden")] + sent.choosing(report))
            } else {
                Tag.input(.type("hidden"), .name("bulk"), .value("true"))
            }
            Tag.div("field") {
                Tag.label(.labelling("\(id)-text")) { label }
                Tag.textarea(
                    .id("\(id)-text"), .name("text"), .aria("invalid", complaint.map { _ in "true" }),
                    .aria("describedby", complaint.map { _ in "\(id)-complaint" }), .autofocus(complaint != nil)
                ) { sent["text"] }
                if let complaint { Tag.small("complaint", .id("\(id)-complaint")) { complaint } }
            }
            Tag.div("actions") {
                for action in actions {
                    let style: Attribute = action == .approve ? "button primary" : "button"
                    Tag.button(style, .name("verdict"), .value(action.description)) { buttonText(action) }
                }
            }
        }
    }
}

/// A report is chosen by a control that is named after its id, and whose value is the version that was shown.
extension Form {
    private static let reportPrefix = "report."

    var chosenReports: [Report.ID] { ticked(Self.reportPrefix) }

    /// Only someone who has been told what changed is given the present version.
    func choosing(_ report: Report) -> [Attribute] {
        let name = Self.reportPrefix + report.id.description
        let shown = problem?.code == .editConflict ? nil : values[name]
        return [.name(name), .value(shown ?? String(report.version))]
    }

    func reviewDraft(for report: Report.ID) throws(Problem) -> ReviewDraft {
        try ReviewDraft(
            id: optional("review"), action: Review.Action(self["verdict"]), text: self["text"],
            version: optional(Self.reportPrefix + report.description))
    }

    func bulkReviewDraft() throws -> BulkReviewDraft {
        try BulkReviewDraft(
            id: optional("review"), action: Review.Action(self["verdict"]), text: self["text"],
            reports: chosenReports.map { try SeenReport(id: $0, version: reviewDraft(for: $0).version) })
    }
}
