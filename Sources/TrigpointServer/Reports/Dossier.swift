import TrigpointAPI

/// A report with the form that labels its values, and its latest reviews if the reader may see them.
struct Dossier: Sendable {
    let project: Project
    let report: Report
    let form: ReportForm
    /// Newest first.
    let reviews: [Review]

    var url: String { Pages.report.url(project, Argument(.report, report.id)) }

    func reviews(behind events: [Event]) -> [Event: Review] {
        events.reduce(into: [:]) { found, event in found[event] = reviews.first { $0.id == event.reviewID } }
    }
}
