import HTML
import TrigpointAPI
import TrigpointCommon
import TrigpointCore
import TrigpointRoutes
import TrigpointServices

extension Pages {
    static let postUpdate: PathTemplate = "\(prefix: report)/updates"
    static let deleteUpdate: PathTemplate = "\(prefix: postUpdate)/\(.update)/delete"
}

extension PageRoutes {
    mutating func addUpdateForms(_ services: Services) {
        let screen: ScreenBuilder = { try await ReportScreen($0, sent: $1, services).screen }
        addForm(Pages.postUpdate, on: screen) { context, form in
            let templates = try await services.triage.setup(of: context.slug, as: context.caller).templates
            try await services.updates.post(
                form.updateText(among: templates), id: form.required("update"), on: context.path(.report),
                in: context.slug, as: context.caller)
            return context.redirect(to: Pages.report, notice: .saved)
        }
        addForm(Pages.deleteUpdate) { context, _ in
            try await services.updates.delete(
                context.path(.update), from: context.path(.report), in: context.slug, as: context.caller)
            return context.redirect(to: Pages.report)
        }
    }
}

/// The part of a report's page about how it is being dealt with, and who sent it.
struct UpdatesSection {
    private let project: Project
    private let report: Report
    private let sent: Form
    private let now: Timestamp
    private var updates: [ReportUpdate] = []
    private var templates: [UpdateTemplate] = []
    private var acceptance: (version: Int, at: Timestamp)?
    private var entrant: Entrant?

    init(_ report: Report, in project: Project, sent: Form, _ context: PageContext, _ services: Services) async throws {
        (self.project, self.report, self.sent, now) = (project, report, sent, services.clock())
        let (slug, caller) = (project.slug, context.caller)
        updates = try await services.updates.updates(of: report.id, in: slug, as: caller)
        guard project.grants(.reviewer) else { return }
        if project.handlesReports { templates = try await services.triage.setup(of: slug, as: caller).templates }
        guard let author = report.author else { return }
        acceptance = try await services.terms.acceptance(by: author, in: slug, as: caller)
        if project.grants(.owner) { entrant = try await services.entrants.entrant(author, in: slug, as: caller) }
    }

    var facts: [Fact?] {
        [
            Fact(localized("Reference number"), report.reference.map(String.init)),
            Fact(localized("Crew"), report.crew?.name),
            Fact(
                localized("Due"), report.dueAt?.readable(in: project),
                source: report.isOverdue(at: now) ? localized("overdue") : nil),
            Fact(localized("Entrant"), entrant?.realName, source: entrant?.contact),
            Fact(
                localized("Terms accepted"), acceptance.map { localized("Version \($0.version)") },
                source: acceptance?.at.readable(in: project)),
        ]
    }

    @HTMLBuilder var html: HTML {
        let mayPost =
            project.grants(.reviewer) && project.handlesReports && report.deletedAt == nil && report.after == nil
        if mayPost || !updates.isEmpty {
            panel(localized("Updates")) {
                updateList(updates, in: project) { update in
                    if project.grants(.reviewer) {
                        actionButton(
                            localized("Delete"),
                            to: Pages.deleteUpdate.url(
                                project, Argument(.report, report.id), Argument(.update, update.id)), style: "danger",
                            confirm: localized("Delete this update? Mails that have gone cannot be taken back."))
                    }
                }
                if mayPost {
                    let form = sent.ifSent(with: "update").prefilled(["update": ReportUpdate.ID().description])
                    let own = Form(values: form.values, problem: form.problem, idSuffix: "-update")
                    own.post(
                        to: Pages.postUpdate.url(project, Argument(.report, report.id)),
                        button: localized("Post update"),
                        style: ""
                    ) {
                        own.hidden("update")
                        own.updateControls(templates, label: localized("Public update"))
                    }
                }
            }
        }
    }
}

/// Renders updates, oldest first. A public one is signed by the organisation, not by whoever wrote it.
@HTMLBuilder func updateList(
    _ updates: [ReportUpdate], in project: Project, @HTMLBuilder actions: (ReportUpdate) -> HTML = { _ in HTML.empty }
) -> HTML {
    if !updates.isEmpty {
        Tag.ol("rows updates") {
            for update in updates {
                Tag.li {
                    Tag.div("row-text") {
                        Tag.small {
                            (update.isPublic ? project.organisation : localized("From the reporter, not public"))
                                + " · " + update.createdAt.readable(in: project)
                        }
                        Tag.p("prose") { update.text }
                    }
                    actions(update)
                }
            }
        }
    }
}

extension Form {
    @HTMLBuilder func updateControls(_ templates: [UpdateTemplate], label: String) -> HTML {
        if !templates.isEmpty {
            field("template", localized("Template"), help: nil) { attributes in
                Tag.select(attributes + [.data("fills", "text")]) {
                    Tag.option(.value("")) { localized("No template") }
                    for template in templates {
                        Tag.option(.value(template.name), .data("text", template.text)) { template.name }
                    }
                }
            }
        }
        textArea("text", label, help: localized("Everyone sees it, and the reporter is told."))
    }

    /// Returns what was typed. Without scripts, choosing a template types nothing, so its text is taken here.
    func updateText(among templates: [UpdateTemplate]) -> String {
        self["text"].nonEmpty ?? templates.first { $0.name == self["template"] }?.text ?? ""
    }
}

extension Report {
    func isOverdue(at now: Timestamp) -> Bool { self.dueAt.map { $0 <= now } == true }
}
