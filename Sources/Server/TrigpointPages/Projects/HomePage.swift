import HTML
import TrigpointAPI
import TrigpointCommon
import TrigpointOperations
import TrigpointRoutes
import TrigpointServices

extension PageRoutes {
    mutating func addHomePage(_ services: Services, _ operations: Operations) {
        addPage(.get, Pages.home) { context in
            let projects = try await services.projects.projects(
                PageRequest(limit: 24, cursor: context.query(.cursor)), as: context.caller)
            if projects.items.isEmpty, context.caller.user == nil { return .redirect(to: Pages.signIn.filled()) }
            var cards: [ProjectCard] = []
            for project in projects.items {
                let newest = try await services.reports.reports(
                    in: project.slug, matching: ReportFilter(), PageRequest(limit: 3), as: context.caller)
                cards.append(ProjectCard(project: project, newest: newest.features))
            }
            let samples =
                context.caller.user?.isAdmin == true ? try await operations.samples.counts(as: context.caller) : nil
            let deleted =
                context.caller.user == nil
                ? [] : try await services.projectDeletion.deleted(PageRequest(), as: context.caller).items
            return context.show(
                projectsScreen(
                    cards, nextCursor: projects.nextCursor, mayCreate: context.caller.user?.isGuest == false,
                    samples: samples, deleted: deleted))
        }
    }
}

private struct ProjectCard {
    let project: Project
    let newest: [Report]

    var html: HTML {
        Tag.a("project-card", .href(project.frontPage)) {
            Tag.div("project-cover") {
                for photo in newest.compactMap(\.photos.first) {
                    Tag.img(.src(photo.thumbnailURL), .alt(""), .loading("lazy"))
                }
            }
            Tag.div("project-text") {
                Tag.h2 { project.name }
                Tag.small {
                    newest.first.map { localized("Last report \($0.createdAt.readable(in: project))") }
                        ?? localized("No reports yet")
                }
                Tag.div("actions") {
                    if project.isSample { badge(localized("Sample")) }
                    badge(project.isPublic ? localized("Public") : localized("Private"))
                    if let role = project.role { badge(role.label) }
                }
            }
        }
    }
}

private func projectsScreen(
    _ cards: [ProjectCard], nextCursor: String?, mayCreate: Bool, samples: SampleCounts?, deleted: [Project]
) -> Screen {
    let actions = HTML {
        if let samples { samples.buttons }
        if mayCreate { Tag.a("button primary", .href(Pages.newProject.filled())) { localized("New project") } }
    }
    return Screen(localized("Projects"), .wide) {
        pageHeading(localized("Projects")) { if !cards.isEmpty { actions } }
        if cards.isEmpty {
            emptyState(
                localized("No projects yet"),
                localized("A project holds photos, the map they stand on, and the people who may see them.")
            ) { Tag.div("actions") { actions } }
        }
        Tag.div("project-cards") { for card in cards { card.html } }
        nextPageLink(Pages.home, cursor: nextCursor)
        deletedProjectsPanel(deleted)
    }
}
