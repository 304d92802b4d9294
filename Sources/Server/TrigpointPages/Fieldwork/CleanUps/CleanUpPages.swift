import HTML
import HTTPServer
import TrigpointAPI
import TrigpointCommon
import TrigpointRoutes
import TrigpointServices

extension Pages {
    static let rounds: PathTemplate = "\(prefix: project)/rounds"
    static let round: PathTemplate = "\(prefix: rounds)/\(.round)"
    static let newRound: PathTemplate = "\(prefix: project)/new-round"
    static let merge: PathTemplate = "\(prefix: project)/merge"
    static let afterPhoto: PathTemplate = "\(prefix: report)/after"
}

extension PageRoutes {
    mutating func addCleanUpPages(_ services: Services) {
        addRoundPages(services)
        addMergePage(services)
        let reportScreen: ScreenBuilder = { try await ReportScreen($0, sent: $1, services).screen }
        addFileForm(Pages.afterPhoto, on: reportScreen) { context, _ in
            _ = try await services.projects.project(context.slug, as: context.caller, needing: .reviewer)
            _ = try await services.submissions.submit(
                form: context.request.body, to: context.slug, after: context.path(.report), as: context.caller)
            return context.redirect(to: Pages.report, notice: .saved)
        }
    }
}

/// Renders the sub-tabs under a project's Clean-up tab.
func cleanUpNavigation(_ project: Project, current: PathTemplate) -> HTML {
    var pages = [(localized("Blackspots"), Pages.blackspots), (localized("Dashboard"), Pages.dashboard)]
    if project.has(.tasks) { pages.append((localized("Rounds"), Pages.rounds)) }
    if project.isPublic { pages.append((localized("Public map"), Pages.publicMap)) }
    return subTabs(localized("Clean-up"), pages, current: current) { $0.url(project) }
}

extension Project {
    var canSendCrews: Bool { grants(.reviewer) && has(.cleanUps) && has(.tasks) }
}

extension PageContext {
    /// The reports that were ticked on the previous page.
    var selection: ReportSelection {
        get throws(Problem) {
            guard let selection = try query(.reports) else {
                throw .invalid("reports", "must be ticked under Reports first")
            }
            return selection
        }
    }
}
