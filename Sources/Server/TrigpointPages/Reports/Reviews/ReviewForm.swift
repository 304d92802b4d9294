import HTML
import TrigpointAPI
import TrigpointCommon

/// The text boxes for a reviewer or an author, with a button for each action. A page can have many of these forms.
struct ReviewForm {
    static let bulkID = "review-ticked"
    /// The names of the two text boxes, which match the API's JSON keys.
    static let (messageBox, noteBox) = ("text", "internal_note")

    let url: String
    /// The report to review, or nil for the bulk form that acts on the ticked reports.
    let report: Report?
    /// The values that were submitted with this form, if saving it failed.
    let sent: Form

    private var id: String { report.map { "review-\($0.id)" } ?? Self.bulkID }

    /// Renders the reviewer's form. The internal note comes first, so that nobody writes to the author by accident.
    func html(offering actions: [Review.Action]) -> HTML {
        let isBulk = report == nil
        let audience =
            isBulk ? localized("The author of each ticked report gets this.") : localized("The author gets this.")
        return form {
            Tag.div("review-internal") {
                box(
                    Self.noteBox, isBulk ? localized("Internal note on all ticked") : localized("Internal note"),
                    help: localized("Only reviewers and owners see this."))
                button(.internalNote, buttonLabel(for: .internalNote))
            }
            box(
                Self.messageBox, isBulk ? localized("Message to the authors") : localized("Message to the author"),
                help: actions.contains(.reject)
                    ? audience + " " + localized("To reject, give your reason here.") : audience)
            Tag.div("actions") {
                for action in actions { button(action, buttonLabel(for: action)) }
            }
        }
    }

    /// Renders the author's form, which has one text box.
    func html(label: String, offering actions: [Review.Action], buttonText: (Review.Action) -> String) -> HTML {
        form {
            box(Self.messageBox, label, help: nil)
            Tag.div("actions") { for action in actions { button(action, buttonText(action)) } }
        }
    }

    private func form(@HTMLBuilder controls: () -> HTML) -> HTML {
        Tag.form("review-form", .id(id), .method("post"), .action(url)) {
            // The id makes the request idempotent, so a double click or a reload does not add the review twice.
            Tag.input(.type("hidden"), .name("review"), .value(Review.ID().description))
            if let report {
                Tag.input([.type("hidden")] + sent.selectionAttributes(report))
            } else {
                Tag.input(.type("hidden"), .name("bulk"), .value("true"))
            }
            controls()
        }
    }

    private func box(_ name: String, _ label: String, help: String?) -> HTML {
        let boxID = "\(id)-\(name)"
        let complaint = sent.refusedReviewBox == name ? sent.problem?.detail(calling: localized("Your text")) : nil
        let descriptions = [help.map { _ in "\(boxID)-help" }, complaint.map { _ in "\(boxID)-complaint" }]
        return Tag.div("field") {
            Tag.label(.labelling(boxID)) { label }
            if let help { Tag.small(.id("\(boxID)-help")) { help } }
            Tag.textarea(
                .id(boxID), .name(name), .aria("invalid", complaint.map { _ in "true" }),
                .aria("describedby", descriptions.compactMap(\.self).joined(separator: " ").nonEmpty),
                .autofocus(complaint != nil)
            ) { sent[name] }
            if let complaint { Tag.small("complaint", .id("\(boxID)-complaint")) { complaint } }
        }
    }

    private func buttonLabel(for action: Review.Action) -> String {
        switch action {
        case .approve: localized("Approve")
        case .reject: localized("Reject")
        case .reopen: localized("Reopen")
        case .internalNote: localized("Save note")
        default: localized("Send message")
        }
    }

    private func button(_ action: Review.Action, _ label: String) -> HTML {
        let style: Attribute = action == .approve ? "button primary" : "button"
        let question =
            report == nil && action == .approve
            ? localized("Some ticked reports may be in the wrong job. Approve all the same? Cancel approves none.")
            : nil
        return Tag.button(style, .name("verdict"), .value(action.description), .data("confirm-warnings", question)) {
            label
        }
    }
}

/// A report is selected by a control that is named after its id, and whose value is the version that was shown.
extension Form {
    private static let reportPrefix = "report."

    var chosenReports: [Report.ID] { tickedIDs(Self.reportPrefix) }

    /// Returns the name and value of the control that selects a report. After an error it keeps the submitted version,
    /// unless the error was an edit conflict, which has shown the user what changed.
    func selectionAttributes(_ report: Report) -> [Attribute] {
        let name = Self.reportPrefix + report.id.description
        let shown = problem?.code == .editConflict ? nil : values[name]
        return [.name(name), .value(shown ?? String(report.version))]
    }

    /// The name of the box that the form's problem is about, if it is about one.
    var refusedReviewBox: String? {
        guard let field = problem?.field, [ReviewForm.messageBox, ReviewForm.noteBox].contains(field) else {
            return nil
        }
        return savesOnlyNote && !hasMessage ? ReviewForm.noteBox : field
    }

    func reviewDraft(for report: Report.ID) throws(Problem) -> ReviewDraft {
        var draft = try reviewDraft()
        draft.version = try optional(Self.reportPrefix + report.description)
        return draft
    }

    func bulkReviewDraft() throws -> BulkReviewDraft {
        let draft = try reviewDraft()
        return try BulkReviewDraft(
            id: draft.id, action: draft.action, text: draft.text, internalNote: draft.internalNote,
            reports: chosenReports.map { try SeenReport(id: $0, version: reviewDraft(for: $0).version) })
    }

    private var savesOnlyNote: Bool { Review.Action(self["verdict"]) == .internalNote }
    private var hasMessage: Bool { !self[ReviewForm.messageBox].allSatisfy(\.isWhitespace) }

    private func reviewDraft() throws(Problem) -> ReviewDraft {
        let (message, note) = (self[ReviewForm.messageBox], self[ReviewForm.noteBox])
        guard savesOnlyNote else {
            return try ReviewDraft(
                id: optional("review"), action: Review.Action(self["verdict"]), text: message, internalNote: note)
        }
        // “Save note” must neither send the message nor throw it away.
        guard !hasMessage else {
            throw .invalid(
                ReviewForm.messageBox, "here is for the author. Send it with a button below, or empty this box first")
        }
        return try ReviewDraft(id: optional("review"), action: .internalNote, text: note)
    }
}
