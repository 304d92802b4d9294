import TrigpointAPI
import TrigpointCommon

/// A report with the form that labels its values, and its latest reviews if the reader may see them.
package struct ReportDetail: Sendable {
    package let project: Project
    package let report: Report
    package let form: ReportForm
    /// Newest first.
    package let reviews: [Review]

    package init(project: Project, report: Report, form: ReportForm, reviews: [Review]) {
        self.project = project
        self.report = report
        self.form = form
        self.reviews = reviews
    }

    package var url: String { Pages.report.url(project, Argument(.report, report.id)) }

    package func reviews(behind events: [Event]) -> [Event: Review] {
        events.reduce(into: [:]) { found, event in found[event] = reviews.first { $0.id == event.reviewID } }
    }
}
