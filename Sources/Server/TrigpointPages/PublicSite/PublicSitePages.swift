import Foundation
import HTML
import HTTPServer
import TrigpointAPI
import TrigpointCommon
import TrigpointRoutes
import TrigpointServices

extension Pages {
    package static let site: PathTemplate = "\(prefix: project)/site"
    static let siteStyles: PathTemplate = "\(prefix: project)/site.css"
    static let appManifest: PathTemplate = "\(prefix: project)/app.webmanifest"
    package static let poster: PathTemplate = "\(prefix: project)/poster"
    static let robots: PathTemplate = "/robots.txt"
}

extension PageRoutes {
    mutating func addPublicSitePages(_ services: Services) {
        addScreen(Pages.site) { context, _ in try await FrontScreen(context, services).screen }
        addScreen(Pages.poster) { context, _ in
            posterScreen(
                try await services.projects.project(context.slug, as: context.caller.signedOut),
                origin: context.caller.origin)
        }
        addPage(.get, Pages.siteStyles) { context in
            let project = try await services.projects.project(context.slug, as: context.caller)
            return Response(
                headers: ["Content-Type": "text/css; charset=utf-8", "Cache-Control": "private, max-age=3600"],
                body: .data(Data((BrandColour(project.site.colour)?.stylesheet ?? "").utf8)))
        }
        addPage(.get, Pages.appManifest) { context in
            let project = try await services.projects.project(context.slug, as: context.caller.signedOut)
            return Response(
                headers: ["Content-Type": "application/manifest+json"],
                body: .data(try JSONEncoder().encode(manifest(of: project))))
        }
        addPage(.get, Pages.robots) { _ in
            Response(headers: ["Content-Type": "text/plain; charset=utf-8"], body: .data(Data(robotRules.utf8)))
        }
    }
}

/// Queries are filters and searches, of which there is no end. Link previews need the pictures, so those stay open.
private let robotRules = """
    User-agent: *
    Disallow: /*?
    Disallow: /api/
    Allow: /api/v1/projects/*/photos/*/preview
    Allow: /api/v1/projects/*/photos/*/card
    Allow: /api/v1/projects/*/photos/*/thumbnail
    Allow: /assets/
    Allow: /projects/*/site.css
    Disallow: /app/
    Disallow: /ogc
    Disallow: /open311/
    Disallow: /follow/
    Disallow: /gallery/
    Disallow: /shared/
    Disallow: /projects/*/people/
    Disallow: /projects/*/flag$

    """

/// The field app's manifest under a public project's own name.
private func manifest(of project: Project) -> JSON {
    let start =
        project.has(.feed)
        ? FieldAppLink.feed(of: project)
        : project.acceptsAnonymousReports ? FieldAppLink.reporting(to: project) : FieldAppLink.opening(project)
    let icons = [192, 512].map { side -> JSON in
        [
            "src": .string("\(FieldAppLink.address)icon-\(side).png"), "sizes": .string("\(side)x\(side)"),
            "type": "image/png", "purpose": "any maskable",
        ]
    }
    return [
        "name": .string(project.organisation), "id": .string(project.frontPage), "start_url": .string(start),
        "scope": .string(FieldAppLink.address), "display": "standalone", "background_color": "#0c100f",
        "theme_color": "#0c100f", "icons": .array(icons),
    ]
}

private func posterScreen(_ project: Project, origin: String) -> Screen {
    let link = origin + (project.has(.feed) ? FieldAppLink.feed(of: project) : project.frontPage)
    return Screen(localized("Poster"), in: (project, .reports)) {
        Tag.div("actions needs-script poster-tools") {
            Tag.button("button primary", .type("button"), .data("prints")) { localized("Print") }
        }
        Tag.article("poster") {
            Tag.header { project.brand }
            Tag.h1 { project.name }
            Tag.p("prose") { project.description }
            qrCodeBlock(link, label: localized("QR code")) {
                Tag.strong {
                    project.has(.feed)
                        ? localized("Scan the code to take part.")
                        : localized("Seen something? Scan the code to report it.")
                }
                if let day = project.community.closesOn { Tag.p { localized("Open until \(day.readable).") } }
                if project.acceptsAnonymousReports { Tag.p { localized("You need no account and no app.") } }
                Tag.p { origin + project.frontPage }
            }
        }
    }
}
