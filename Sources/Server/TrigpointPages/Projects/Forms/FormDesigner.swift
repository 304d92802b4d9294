import HTML
import TrigpointAPI
import TrigpointCommon
import TrigpointServices

/// The page on which an owner designs a project's forms.
struct FormDesigner {
    private let project: Project
    private let sent: Form
    private let design: ValidatedDesign
    private var present: ProjectForms
    private var draft: DesignDraft

    init(project: Project, present: ProjectForms, draft: DesignDraft, sent: Form) {
        (self.project, self.present, self.draft, self.sent) = (project, present, draft, sent)
        design = ValidatedDesign(draft)
        for found in design.problems where found.control != sent.controlBeingTyped {
            self.draft.form.fieldProblems[found.control] = found.problem
        }
    }

    private var hasUnpublishedChanges: Bool { !design.problems.isEmpty || design.forms != present.forms }

    /// Publishes the draft. After a validation error or a version conflict, it moves the focus there instead.
    mutating func publish(over version: Int, to forms: Forms, as caller: Caller) async throws {
        if let first = design.problems.first {
            (draft.shownType, draft.focus) = (first.type, Form.id(of: first.control))
            return
        }
        do {
            // After a double click, the button's version is older than the one that the first click published.
            let edit = FormsEdit(forms: design.forms, version: max(version, draft.version))
            present = try await forms.edit(project.slug, edit, as: caller)
            draft.focus = "publish"
            draft.markPublished(as: present.version, keys: design.keys)
        } catch let problem as Problem where problem.code == .editConflict {
            present = try await forms.forms(of: project.slug, as: caller)
            draft.focus = "newer-version"
        }
    }

    var screen: Screen {
        Screen(localized("Forms"), .wide, in: (project, .settings)) {
            settingsNavigation(project, current: Pages.forms)
            pageHeading(
                localized("Forms"),
                lead: localized("What people are asked for each report. Nothing changes until you publish."))
            // Firefox would otherwise fill a reloaded page with the text of rows that are no longer there.
            Tag.form(.data("designer"), .autocomplete("off")) { region }
            KeywordFile.dialog(postingTo: Pages.keywordFile.url(project))
        }
    }

    var region: HTML {
        Tag.div(
            "designer", .id("designer"), .data("live", Pages.forms.url(project)), .data("focus", draft.focus),
            .data("unpublished", hasUnpublishedChanges ? "" : nil)
        ) {
            for name in ["version", "opened", "types", "shown", "last_row"] { draft.form.hidden(name) }
            publishingBar
            if hasUnpublishedChanges, present.version != draft.version { conflict }
            ContentTypeEditor(draft: draft, design: design, sent: sent).html
            preview
            versions
            sent.choiceLists(for: Array(design.fields.values))
        }
    }

    private var status: String {
        let problems = design.problems.count.counting("problem")
        if !design.problems.isEmpty { return localized("\(problems) to fix before publishing") }
        guard hasUnpublishedChanges else { return localized("Version \(present.version) is published") }
        let opened = draft.form["opened"]
        return opened == draft.form["version"]
            ? localized("Unpublished changes") : localized("A draft from the earlier version \(opened)")
    }

    private var publishingBar: HTML {
        Tag.div("publishing", .id("publishing")) {
            Tag.strong(.role("status")) { status }
            Tag.a("button to-preview", .href("#preview")) { localized("Preview") }
            Tag.a("button", .href(Pages.forms.url(project)), .hidden(!hasUnpublishedChanges)) { localized("Discard") }
            DesignAction.publish(over: draft.version).button(
                localized("Publish"), style: "primary", isOffered: hasUnpublishedChanges, .id("publish"))
        }
    }

    private var conflict: HTML {
        Tag.div("alert conflict", .id("conflict"), .role("alert")) {
            Tag.p {
                localized(
                    "Someone else published version \(present.version) meanwhile. Your draft is kept, unpublished.")
            }
            Tag.div("actions") {
                Tag.a("button", .id("newer-version"), .href(url(of: present.version)), .data("new-tab")) {
                    localized("Look at theirs in a new tab")
                }
                DesignAction.publish(over: present.version).button(
                    localized("Replace theirs with mine"), style: "danger")
            }
        }
    }

    private var preview: HTML {
        let form = zip(draft.types, design.forms).first { $0.0 == draft.shownType }?.1
        let filled = form.map { FilledForm($0, sent: sent) }
        return Tag.section("panel preview", .id("preview"), .aria("label", localized("Preview"))) {
            Tag.h2 { localized("Preview") }
            Tag.p("muted") { localized("Try the form here. Nothing that you enter is saved.") }
            if let filled, form?.fields.isEmpty == false {
                filled.controls
                Tag.div("actions") {
                    Tag.button("button", .type("button"), .data("action", "submit")) { localized("Check these values") }
                    Tag.span(.role("status")) {
                        if sent.action == "submit" {
                            filled.check.faults.isEmpty
                                ? localized("They would be accepted.") : localized("They would be refused.")
                        }
                    }
                }
            } else {
                Tag.p("muted") { localized("With no fields, people are asked nothing.") }
            }
        }
    }

    private var versions: HTML {
        Tag.details("versions", .id("versions"), .hidden(present.version < 2)) {
            Tag.summary { localized("Earlier versions") }
            Tag.p("muted") {
                localized("Each opens in a new tab as a draft. Publishing it brings it back as the next version.")
            }
            Tag.div("actions") {
                for version in stride(from: present.version - 1, to: max(0, present.version - 51), by: -1) {
                    Tag.a("button", .href(url(of: version)), .data("new-tab")) { localized("Version \(version)") }
                }
            }
        }
    }

    private func url(of version: Int) -> String { Pages.forms.url(project, Argument(.formVersion, version)) }
}
