import HTML
import TrigpointAPI
import TrigpointCommon
import TrigpointRoutes
import TrigpointServices

/// The preview that other apps show for a link to a page: Open Graph and Twitter card tags.
struct LinkPreview: Sendable {
    let title: String
    let text: String
    let path: String
    let photo: Photo?

    init(of project: Project, at page: PathTemplate, showing report: Report?) {
        (title, text, path) = (project.name, project.description, page.url(project))
        photo = report?.withheld == nil && report?.awaitsRelease != true ? report?.photos.first?.published : nil
    }

    /// Creates a report's preview. Returns nil unless the report is publicly visible.
    init?(of report: Report, in project: Project) {
        guard project.isPublic, report.deletedAt == nil, report.withheld == nil else { return nil }
        // The author and members get the full report, but a link that they share must not leak it before release.
        guard report.awaitsRelease != true else {
            (title, text, path, photo) = (report.town?.readable ?? project.name, "", report.url(in: project), nil)
            return
        }
        title = report.title.nonEmpty ?? report.town?.readable ?? project.name
        text = report.properties.description.nonEmpty ?? report.place?.name ?? report.town?.readable ?? ""
        (path, photo) = (report.url(in: project), report.photos.first?.published)
    }

    @HTMLBuilder func tags(in project: Project, origin: String) -> HTML {
        let (summary, image) = (text.asLine(maxLength: 200).nonEmpty, photo.map { origin + $0.previewURL })
        let graph = [
            ("type", "website"), ("site_name", project.name), ("title", title), ("description", summary),
            ("url", origin + path), ("image", image), ("image:alt", photo.map { _ in title }),
        ]
        let card = [
            ("card", photo == nil ? "summary" : "summary_large_image"), ("title", title), ("description", summary),
            ("image", image),
        ]
        for (name, value) in graph where value != nil { Tag.meta(.property("og:\(name)"), .content(value)) }
        for (name, value) in card where value != nil { Tag.meta(.name("twitter:\(name)"), .content(value)) }
        if let summary { Tag.meta(.name("description"), .content(summary)) }
        Tag.link(.rel("alternate"), .type(AtomFeed.mediaType), .href(Pages.atom.url(project)), .title(project.name))
    }

    /// Renders the share buttons. They are plain links, so nothing is loaded from Facebook or X.
    func shareButtons(origin: String, label: String = localized("Share")) -> HTML {
        let (facebook, x): (PathTemplate, PathTemplate) = ("/sharer/sharer.php", "/intent/post")
        func argument(_ name: String, _ value: String) -> Argument { Argument(Parameter(name, ""), value) }
        let url = origin + path
        return Tag.div("actions") {
            Tag.button("button needs-script", .type("button"), .data("shares", url), .data("title", title)) { label }
            Tag.a(
                "button", .href("https://www.facebook.com" + facebook.filled(with: argument("u", url))),
                .rel("noreferrer")
            ) {
                "Facebook"
            }
            Tag.a(
                "button", .href("https://x.com" + x.filled(with: argument("url", url), argument("text", title))),
                .rel("noreferrer")
            ) { "X" }
        }
    }
}
