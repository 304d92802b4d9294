import TrigpointAPI
import TrigpointCommon
import TrigpointServices

extension Screen {
    /// The parts of a project. The first that a project offers become its tabs, so daily work comes first.
    enum Section: CaseIterable {
        case gallery, jobs, jury, triage, reports, cleanUp, moderation, tasks, review, areas, members, paths
        case fieldApp, history, bin, settings

        func name(in project: Project) -> String {
            switch self {
            case .gallery: localized("Gallery")
            case .jobs: localized("Jobs")
            case .jury: localized("Jury")
            case .triage: localized("Triage")
            case .reports: project.has(.feed) ? localized("Posts") : localized("Reports")
            case .cleanUp: localized("Clean-up")
            case .moderation: localized("Moderation")
            case .tasks: localized("Tasks")
            case .review: localized("Review")
            case .areas: localized("Areas")
            case .members: localized("Members")
            case .paths: localized("Paths")
            case .fieldApp: localized("Field app")
            case .history: localized("History")
            case .bin: localized("Bin")
            case .settings: localized("Settings")
            }
        }

        var page: PathTemplate {
            switch self {
            case .gallery: Pages.gallery
            case .moderation: Pages.moderation
            case .reports: Pages.project
            case .jury: Pages.jury
            case .triage: Pages.triage
            case .jobs: Pages.jobs
            case .cleanUp: Pages.blackspots
            case .tasks: Pages.tasks
            case .areas: Pages.areas
            case .paths: Pages.paths
            case .review: Pages.workList
            case .members: Pages.members
            case .fieldApp: Pages.phones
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
            case .reports: project.grants(.viewer) || project.hasGallery
            case .members: project.grants(.viewer)
            case .jury: project.offers(.judge)
            case .triage: project.grants(.reviewer) && project.has(.cleanUps)
            case .cleanUp: project.grants(.viewer) && project.has(.cleanUps)
            case .tasks: project.offers(.seeTasks)
            case .jobs: project.offers(.seeJobs)
            case .areas: project.grants(.viewer) && project.has(.areas)
            case .paths: project.grants(.viewer) && project.has(.paths)
            case .fieldApp: project.grants(.contributor)
            case .bin: project.countsAsAuthor
            case .review: project.offers(.review)
            case .history: project.grants(.reviewer)
            case .settings: project.grants(.owner)
            }
        }
    }
}
