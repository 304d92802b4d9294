import TrigpointAPI

extension Report {
    /// What a report is called where it needs a name, whether or not it has a title.
    var headline: String {
        self.title.isEmpty ? self.town?.readable ?? self.photos.first?.fileName ?? say("Untitled report") : self.title
    }

    func url(in project: Project) -> String { Pages.report.url(project, Argument(.report, id)) }

    /// When it was taken or, if its photos do not tell, received.
    func localTime(in project: Project) -> LocalTime { self.takenLocal ?? project.zone.localTime(at: self.createdAt) }

    func readableTime(in project: Project) -> String {
        self.takenLocal?.readable ?? say("Added \(localTime(in: project).date.readable)")
    }
}
