import HTML
import TrigpointAPI
import TrigpointCommon

extension Report {
    /// Beyond this many metres from its job, a report may have been filed under the wrong one.
    private static let farFromJob = 500

    /// The words that lead to the job's name, if the report was taken far from it.
    var distanceWarning: String? {
        self.jobDistanceM.flatMap {
            $0 > Self.farFromJob ? localized("Taken \(Double($0).asDistance) from its job:") : nil
        }
    }

    /// Renders the report's job for a reviewer, with a warning if it was taken somewhere else.
    @HTMLBuilder func jobNotice(in project: Project) -> HTML {
        if let job = self.job {
            Tag.p(.classes(distanceWarning == nil ? "muted" : "callout")) {
                distanceWarning ?? localized("Job:")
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
