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

    /// The parts of a project, as its tabs name them.
    enum Section: String, CaseIterable {
        case gallery = "Gallery"
        case jobs = "Jobs"
        case jury = "Jury"
        case triage = "Triage"
        case photos = "Photos"
        case cleanUp = "Clean-up"
        case tasks = "Tasks"
        case areas = "Areas"
        case paths = "Paths"
        case review = "Review"
        case moderation = "Moderation"
        case members = "Members"
        case phones = "Phones"
        case history = "History"
        case bin = "Bin"
        case settings = "Settings"

        var page: PathTemplate {
            switch self {
            case .gallery: Pages.gallery
            case .moderation: Pages.moderation
            case .photos: Pages.project
            case .jury: Pages.jury
            case .triage: Pages.triage
            case .jobs: Pages.jobs
            case .cleanUp: Pages.blackspots
            case .tasks: Pages.tasks
            case .areas: Pages.areas
            case .paths: Pages.paths
            case .review: Pages.workList
            case .members: Pages.members
            case .phones: Pages.phones
            case .history: Pages.history
            case .bin: Pages.bin
            case .settings: Pages.settings
            }
        }

        /// Whether the project shows this tab. This is not access control: each page's service checks permissions.
        func isOffered(in project: Project) -> Bool {
            switch self {
            case .gallery: project.hasGallery
            case .moderation: project.grants(.reviewer) && project.isModerated
            case .photos: project.grants(.viewer) || project.hasGallery
            case .members: project.grants(.viewer)
            case .jury: project.offers(.judge)
            case .triage: project.grants(.reviewer) && project.has(.cleanUps)
            case .cleanUp: project.grants(.viewer) && project.has(.cleanUps)
            case .tasks: project.offers(.seeTasks)
            case .jobs: project.offers(.seeJobs)
            case .areas: project.grants(.viewer) && project.has(.areas)
            case .paths: project.grants(.viewer) && project.has(.paths)
            case .phones: project.grants(.contributor)
            case .bin: project.countsAsAuthor
            case .review: project.offers(.review)
            case .history: project.grants(.reviewer)
            case .settings: project.grants(.owner)
            }
        }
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
