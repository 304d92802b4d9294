import HTML
import TrigpointAPI

extension Routes {
    mutating func addHomePage(_ features: Features) {
        addPage(.get, Pages.home) { call in
            let projects = try await features.projects.projects(
                PageRequest(limit: 24, cursor: call.query(.cursor)), as: call.caller)
            if projects.items.isEmpty, call.caller.user == nil { return .redirect(to: Pages.signIn.filled()) }
            var cards: [ProjectCard] = []
            for project in projects.items {
                let newest = try await features.reports.reports(
                    in: project.slug, matching: ReportFilter(), PageRequest(limit: 3), as: call.caller)
                cards.append(ProjectCard(project: project, newest: newest.features))
            }
            let samples = call.caller.user?.isAdmin == true ? try await features.samples.stock(as: call.caller) : nil
            let deleted =
                call.caller.user == nil
                ? [] : try await features.projectDeletion.deleted(PageRequest(), as: call.caller).items
            return call.show(
                projectsScreen(
                    cards, nextCursor: projects.nextCursor, mayCreate: call.caller.user?.isGuest == false,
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
                    newest.first.map { say("Last report \($0.createdAt.readable(in: project))") }
                        ?? say("No reports yet")
                }
                Tag.div("actions") {
                    if project.isSample { badge(say("Sample")) }
                    badge(project.isPublic ? say("Public") : say("Private"))
                    if let role = project.role { badge(role.label) }
                }
            }
        }
    }
}

private func projectsScreen(
    _ cards: [ProjectCard], nextCursor: String?, mayCreate: Bool, samples: SampleStock?, deleted: [Project]
) -> Screen {
    let actions = HTML {
        if let samples { samples.buttons }
        if mayCreate { Tag.a("button primary", .href(Pages.newProject.filled())) { "New project" } }
    }
    return Screen(say("Projects"), .wide) {
        pageHeading(say("Projects")) { if !cards.isEmpty { actions } }
        if cards.isEmpty {
            emptyState(
                say("No projects yet"),
                say("A project holds photos, the map they stand on, and the people who may see them.")
            ) { Tag.div("actions") { actions } }
        }
        Tag.div("project-cards") { for card in cards { card.html } }
        nextPageLink(Pages.home, cursor: nextCursor)
        deletedProjectsPanel(deleted)
    }
}
