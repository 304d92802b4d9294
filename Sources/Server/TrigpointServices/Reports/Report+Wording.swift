import TrigpointAPI
import TrigpointCommon

extension Report {
    /// What a report is called where it needs a name, whether or not it has a title.
    package var headline: String {
        self.title.isEmpty
            ? self.town?.readable ?? self.photos.first?.fileName ?? localized("Untitled report") : self.title
    }

    package func url(in project: some ProjectDetails) -> String { Pages.report.url(project, Argument(.report, id)) }

    /// When it was taken or, if its photos do not tell, received.
    package func localTime(in project: some ProjectDetails) -> LocalTime {
        self.takenLocal ?? project.zone.localTime(at: self.createdAt)
    }

    package func readableTime(in project: some ProjectDetails) -> String {
        self.takenLocal?.readable ?? localized("Added \(localTime(in: project).date.readable)")
    }
}
