import HTML
import TrigpointAPI
import TrigpointCommon

extension Report {
    /// Beyond this many metres from its job, a report may have been filed under the wrong one.
    private static let farFromJob = 500

    /// Renders the report's job for a reviewer, with a warning if it was taken somewhere else.
    @HTMLBuilder func jobNotice(in project: Project) -> HTML {
        if let job = self.job {
            let distance = self.jobDistanceM.flatMap { $0 > Self.farFromJob ? Double($0).asDistance : nil }
            Tag.p(.classes(distance == nil ? "muted" : "callout")) {
                distance.map { localized("Taken \($0) from its job:") } ?? localized("Job:")
                " "
                Tag.a(.href(Pages.job.url(project, Argument(.siteJob, job.id)))) { job.labelWithClient }
                ". "
                if status == project.settings.review?.approved {
                    localized("A client who has a link to this job can see it.")
                } else {
                    localized("Once approved, it is in that job’s client galleries.")
                }
                " "
                Tag.a(.href(Pages.moveReports.url(project, Argument(.reports, ReportSelection([id]))))) {
                    localized("Move it")
                }
            }
        }
    }
}

extension JobSummary {
    var labelWithClient: String { label + (client.map { " (\($0))" } ?? "") }
}
