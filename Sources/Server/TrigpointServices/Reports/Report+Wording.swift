import TrigpointAPI
import TrigpointCommon

extension Report {
    /// The report's display name: its title, or else its town or its first photo's file name.
    package var headline: String {
        self.title.isEmpty
            ? self.town?.readable ?? self.photos.first?.fileName ?? localized("Untitled report") : self.title
    }

    package func url(in project: some ProjectDetails) -> String { Pages.report.url(project, Argument(.report, id)) }

    /// Returns when the report was taken or, if its photos have no time, when it was received.
    package func localTime(in project: some ProjectDetails) -> LocalTime {
        self.takenLocal ?? project.zone.localTime(at: self.createdAt)
    }

    package func readableTime(in project: some ProjectDetails) -> String {
        if self.isUndated == true { return localized("No date") }
        return self.takenLocal?.readable(source: self.utcOffsetSource)
            ?? localized("Added \(localTime(in: project).date.readable)")
    }
}
