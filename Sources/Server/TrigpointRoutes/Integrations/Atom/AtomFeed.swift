import Foundation
import HTTPServer
import TrigpointAPI
import TrigpointCommon
import TrigpointServices

/// The newest public posts as Atom (RFC 4287), with their positions as GeoRSS Simple.
package struct AtomFeed {
    package static let mediaType = "application/atom+xml"
    static let length = 50

    let project: Project
    let posts: [Report]
    let origin: String
    /// The feed's path, including its filter query, because each filter is a separate feed.
    let path: String

    var document: String {
        let namespaces = [("xmlns", "http://www.w3.org/2005/Atom"), ("xmlns:georss", "http://www.georss.org/georss")]
        let head = [
            line("id", origin + path), line("title", project.name), line("subtitle", project.description.nonEmpty),
            line("updated", (posts.map(\.updatedAt).max() ?? project.createdAt).description),
            link("self", path, Self.mediaType), link("alternate", project.frontPage, "text/html"),
        ]
        return XML.declaration + XML.element("feed", attributes: namespaces, (head + posts.map(entry)).joined())
    }

    private func entry(_ post: Report) -> String {
        let parts = [
            line("id", "urn:uuid:\(post.id)"), line("title", post.headline),
            line("published", post.createdAt.description), line("updated", post.updatedAt.description),
            XML.element("author", line("name", post.author?.name ?? project.name)),
            line("summary", post.properties.description.nonEmpty), line("rights", post.licence?.name),
            link("alternate", post.url(in: project), "text/html"),
            post.photos.map { link("enclosure", $0.previewURL, "image/jpeg") }.joined(),
            line("georss:point", post.position.map { String(format: "%.6f %.6f", $0.latitude, $0.longitude) }),
            line("georss:featurename", post.place?.name),
        ]
        return XML.element("entry", parts.joined())
    }

    private func line(_ name: String, _ text: String?) -> String {
        text.map { XML.element(name, $0.escapedForXML) } ?? ""
    }

    private func link(_ relation: String, _ path: String, _ mediaType: String) -> String {
        XML.element("link", attributes: [("rel", relation), ("type", mediaType), ("href", origin + path)])
    }
}

extension Routes {
    mutating func addAtomFeed(_ services: Services) {
        addPage(.get, Pages.atom) { context in
            let (box, area) = try (context.query(.bbox), context.query(.area))
            let project = try await services.projects.project(context.slug, as: context.caller)
            let feed = AtomFeed(
                project: project,
                posts: try await services.feed.newest(
                    AtomFeed.length, in: context.slug, within: box, area: area, as: context.caller),
                origin: context.caller.origin,
                path: Pages.atom.url(project, Argument(.bbox, box), Argument(.area, area)))
            return Response(
                headers: ["Content-Type": "\(AtomFeed.mediaType); charset=utf-8"], body: .data(Data(feed.document.utf8))
            )
        }
    }
}
