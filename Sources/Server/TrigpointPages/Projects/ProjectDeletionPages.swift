import HTML
import TrigpointAPI
import TrigpointCommon
import TrigpointRoutes
import TrigpointServices

extension Pages {
    static let deleteProject: PathTemplate = "\(prefix: project)/delete"
    static let restoreProject: PathTemplate = "\(prefix: project)/restore"
}

extension PageRoutes {
    mutating func addProjectDeletionPages(_ services: Services) {
        addScreen(Pages.deleteProject) { context, form in
            deletionScreen(try await services.projects.project(context.slug, as: context.caller, needing: .owner), form)
        } onSubmit: { context, form in
            let project = try await services.projects.project(context.slug, as: context.caller, needing: .owner)
            guard form["slug"].comparisonKey == project.slug else {
                throw Problem.invalid("slug", "must be \(project.slug.quoted)")
            }
            try await services.projectDeletion.delete(project.slug, as: context.caller)
            return context.redirect(to: Pages.home, notice: .projectDeleted)
        }

        addForm(Pages.restoreProject) { context, _ in
            .redirect(
                to: Pages.project.url(try await services.projectDeletion.restore(context.slug, as: context.caller)))
        }
    }
}

/// Renders the panel on the settings page that links to deleting the project.
func projectDeletionPanel(_ project: Project) -> HTML {
    panel(
        localized("Delete this project"),
        lead: localized("Its owners can restore it for \(ProjectDeletion.retentionDays) days.")
    ) {
        Tag.div("actions") {
            Tag.a("button danger", .href(Pages.deleteProject.url(project))) { localized("Delete project…") }
        }
    }
}

/// Renders the panel on the home page that lists deleted projects, if there are any.
@HTMLBuilder func deletedProjectsPanel(_ projects: [Project]) -> HTML {
    if !projects.isEmpty {
        panel(localized("Deleted projects"), lead: localized("Only their owners see them here.")) {
            Tag.ul("rows") {
                for project in projects {
                    let end = project.deletedAt.map { ($0 + .days(ProjectDeletion.retentionDays)).readableDate }
                    listRow(project.name, detail: end.map { localized("Will be erased for good on \($0)") }) {
                        actionButton(localized("Restore"), to: Pages.restoreProject.url(project))
                    }
                }
            }
        }
    }
}

private func deletionScreen(_ project: Project, _ form: Form) -> Screen {
    Screen(localized("Delete project"), in: (project, .settings)) {
        pageHeading(localized("Delete \(project.name)?")) {
            Tag.a("button", .href(Pages.settings.url(project))) { localized("Cancel") }
        }
        Tag.div("panel") {
            Tag.p {
                localized(
                    "From now on nobody can open it or send to it, and its links and invitations stop working. For \(ProjectDeletion.retentionDays) days, an owner can restore it from the list of projects. After that, all its reports and photos are erased for good."
                )
            }
            Tag.p { Tag.a(.href(Pages.export.url(project))) { localized("Export it first") } }
            form.post(to: Pages.deleteProject.url(project), button: localized("Delete project"), style: "danger") {
                form.input(
                    "slug", localized("Short name"), help: localized("Type \(project.slug.quoted) to confirm."),
                    .required(),
                    .autocomplete("off"))
            }
        }
    }
}
