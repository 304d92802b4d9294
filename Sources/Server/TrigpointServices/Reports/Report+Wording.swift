import TrigpointAPI
import TrigpointCommon

extension Report {
    /// The report's display name: its title, or else its job and subject, its address, its town or its first photo's file name.
    package var headline: String {
        if !self.title.isEmpty { return self.title }
        if let job = self.job { return [job.label, subject].compactMap(\.self).joined(separator: " · ") }
        return self.address ?? self.town?.readable ?? self.photos.first?.fileName ?? localized("Untitled report")
    }

    /// What an untitled report of a job shows: a line of the checklist, or its category.
    package var subject: String? {
        self.shot ?? self.fields["category"]?.description.asLine(maxLength: 60).asLabel.translatedWord.nonEmpty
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
