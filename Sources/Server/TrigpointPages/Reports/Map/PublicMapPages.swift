import HTML
import TrigpointAPI
import TrigpointCommon
import TrigpointRoutes
import TrigpointServices

extension Pages {
    static let publicMap: PathTemplate = "\(prefix: project)/public-map"
    package static let embed: PathTemplate = "\(prefix: project)/embed"
}

extension PageRoutes {
    mutating func addPublicMapPages(_ services: Services) {
        addScreen(Pages.publicMap) { context, _ in
            publicMapScreen(
                try await services.projects.project(context.slug, as: context.caller, needing: .viewer),
                origin: context.caller.origin)
        }
        addPage(.get, Pages.embed) { context in
            // Always load it as an unauthenticated caller: other sites can embed it, so it must hold no user's data.
            let project = try await services.projects.project(context.slug, as: context.caller.signedOut)
            return context.layout.embeddable(project, embeddedMap(of: project))
        }
    }
}

private func embeddedMap(of project: Project) -> HTML {
    let cleaned = project.settings.statuses(meaning: .cleaned).first
    return Tag.main(
        "embedded", .data("embedded", API.clusters.path.url(project)), .data("reports", API.reports.path.url(project)),
        .data("pages", Pages.project.url(project))
    ) {
        Tag.header {
            Tag.h1 { project.name }
            if let cleaned {
                selectMenu(
                    of: [
                        ("open=true", localized("Open")),
                        (
                            String(
                                PathTemplate(stringLiteral: "/").filled(with: Argument(.status, cleaned)).dropFirst(2)),
                            cleaned.asLabel.translatedWord
                        ),
                    ],
                    selecting: "", [.aria("label", localized("Show"))])
            }
            Tag.a("button", .href(Pages.project.url(project, Argument(.view, .table))), .targetBlank) {
                localized("List")
            }
            if project.acceptsAnonymousReports {
                Tag.a("button primary", .href(Pages.sendReport.url(project)), .targetBlank) {
                    localized("Send a report")
                }
            }
        }
        Tag.div("map", .role("region"), .aria("label", localized("Map of the reports")))
        Tag.aside("panel embedded-report", .hidden(), .aria("label", localized("Report")), .aria("live", "polite"))
    }
}

private func publicMapScreen(_ project: Project, origin: String) -> Screen {
    let frame = Tag.iframe(
        .src(origin + Pages.embed.url(project)), .title(project.name), .width(percent: 100), .height(480))
    return Screen(localized("Public map"), .wide, in: (project, .cleanUp)) {
        cleanUpNavigation(project, current: Pages.publicMap)
        pageHeading(
            localized("Public map"),
            lead: localized("Paste this into your own site. It shows only what anyone may see, and sets no cookie."))
        if project.isPublic {
            Tag.div("inline") {
                Tag.input(
                    .id("embedding"), .value(frame.markup), .readonly(),
                    .aria("label", localized("Code to embed the map")))
                Tag.button("button", .type("button"), .data("copies", "embedding")) { localized("Copy") }
            }
            Tag.iframe("embed-preview", .src(Pages.embed.url(project)), .title(localized("The public map")))
        } else {
            emptyState(
                localized("The project is private"), localized("An owner can make it public under More › Settings."))
        }
    }
}
