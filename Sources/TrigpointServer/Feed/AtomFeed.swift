import Foundation
import HTML
import HTTPServer
import TrigpointAPI

extension Pages {
    static let atom: PathTemplate = "\(prefix: project)/feed.atom"
}

/// The newest public posts as Atom (RFC 4287), with their positions as GeoRSS Simple.
struct AtomFeed {
    static let mediaType = "application/atom+xml"
    static let length = 50

    let project: Project
    let posts: [Report]
    let origin: String
    /// With the query that narrows it, which makes it another feed.
    let path: String

    var document: String {
        let namespaces = [
            XML.attribute("xmlns", "http://www.w3.org/2005/Atom"),
            XML.attribute("xmlns:georss", "http://www.georss.org/georss"),
        ]
        return XML.document(
            XML.element("feed")(namespaces) {
                line("id", origin + path)
                line("title", project.name)
                line("subtitle", project.description.nonEmpty)
                line("updated", (posts.map(\.updatedAt).max() ?? project.createdAt).description)
                link("self", path, Self.mediaType)
                link("alternate", project.frontPage, "text/html")
                for post in posts { entry(post) }
            })
    }

    private func entry(_ post: Report) -> HTML {
        XML.element("entry")([]) {
            line("id", "urn:uuid:\(post.id)")
            line("title", post.headline)
            line("published", post.createdAt.description)
            line("updated", post.updatedAt.description)
            XML.element("author")([]) { line("name", post.author?.name ?? project.name) }
            line("summary", post.properties.description.nonEmpty)
            line("rights", post.licence?.name)
            link("alternate", post.url(in: project), "text/html")
            for photo in post.photos { link("enclosure", photo.previewURL, "image/jpeg") }
            line("georss:point", post.position.map { String(format: "%.6f %.6f", $0.latitude, $0.longitude) })
            line("georss:featurename", post.place?.name)
        }
    }

    private func line(_ name: StaticString, _ text: String?) -> HTML {
        text.map { text in XML.element(name)([]) { text } } ?? .empty
    }

    private func link(_ relation: String, _ path: String, _ mediaType: String) -> HTML {
        XML.element("link")(.rel(relation), .type(mediaType), .href(origin + path))
    }
}

extension Routes {
    mutating func addAtomFeed(_ features: Features) {
        addPage(.get, Pages.atom) { call in
            let (box, area) = try (call.query(.bbox), call.query(.area))
            let project = try await features.projects.project(call.slug, as: call.caller)
            let feed = AtomFeed(
                project: project,
                posts: try await features.feed.newest(
                    AtomFeed.length, in: call.slug, within: box, area: area, as: call.caller),
                origin: call.caller.origin, path: Pages.atom.url(project, Argument(.bbox, box), Argument(.area, area)))
            return Response(
                headers: ["Content-Type": "\(AtomFeed.mediaType); charset=utf-8"], body: .data(Data(feed.document.utf8))
            )
        }
    }
}
