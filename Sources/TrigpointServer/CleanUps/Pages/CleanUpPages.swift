import HTML
import HTTPServer
import TrigpointAPI

extension Pages {
    static let rounds: PathTemplate = "\(prefix: project)/rounds"
    static let round: PathTemplate = "\(prefix: rounds)/\(.round)"
    static let newRound: PathTemplate = "\(prefix: project)/new-round"
    static let merge: PathTemplate = "\(prefix: project)/merge"
    static let afterPhoto: PathTemplate = "\(prefix: report)/after"
}

extension Routes {
    mutating func addCleanUpPages(_ features: Features) {
        addRoundPages(features)
        addMergePage(features)
        let reportScreen: ScreenBuilder = { try await ReportScreen($0, sent: $1, features).screen }
        addFileForm(Pages.afterPhoto, on: reportScreen) { call, _ in
            _ = try await features.projects.project(call.slug, as: call.caller, needing: .reviewer)
            _ = try await features.submissions.submit(
                form: call.request.body, to: call.slug, after: call.path(.report), as: call.caller)
            return call.redirect(to: Pages.report, notice: .saved)
        }
    }
}

/// Leads between the pages under a project's Clean-up tab.
func cleanUpNavigation(_ project: Project, current: PathTemplate) -> HTML {
    var pages = [("Blackspots", Pages.blackspots), ("Dashboard", Pages.dashboard)]
    if project.has(.tasks) { pages.append(("Rounds", Pages.rounds)) }
    if project.isPublic { pages.append(("Public map", Pages.publicMap)) }
    return subTabs("Clean-up", pages, current: current) { $0.url(project) }
}

extension Project {
    var letsSendCrews: Bool { grants(.reviewer) && has(.cleanUps) && has(.tasks) }
}

extension Call {
    /// The reports that were ticked on the page before.
    var selection: ReportSelection {
        get throws(Problem) {
            guard let selection = try query(.reports) else {
                throw .invalid("reports", "must be ticked under Photos first")
            }
            return selection
        }
    }
}
