import HTML
import TrigpointAPI
import TrigpointCommon
import TrigpointServices

/// What a page shows. `Layout` puts the frame around it.
struct Screen: Sendable {
    enum Shape: String {
        /// One small, centred form.
        case card
        case column
        case wide
        /// The front page of a public site.
        case site
        /// The whole window, for a map.
        case full
    }

    let title: String
    let shape: Shape
    let projectTab: (project: Project, section: Section)?
    var body: HTML
    /// The preview that other apps show for a link to this page. It is only rendered for public projects.
    var preview: LinkPreview?
    var runsWebAssembly = false
    /// Whether search engines are asked to skip it, as its address is a secret.
    var isUnlisted = false

    init(_ title: String, _ shape: Shape = .column, in place: (Project, Section)? = nil, @HTMLBuilder body: () -> HTML)
    {
        (self.title, self.shape, self.projectTab, self.body) = (title, shape, place, body())
    }
}
