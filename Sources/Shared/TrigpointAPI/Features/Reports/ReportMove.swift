/// Moves reports to another job, another project, or a job in another project.
public struct ReportMove: Codable, Hashable, Sendable {
    public var reports: [Report.ID]
    /// A project's slug.
    public var toProject: String?
    /// A job's number.
    public var toJob: String?

    public init(reports: [Report.ID], toProject: String? = nil, toJob: String? = nil) {
        self.reports = reports
        self.toProject = toProject
        self.toJob = toJob
    }

    private enum CodingKeys: String, CodingKey {
        case reports
        case toProject = "to_project"
        case toJob = "to_job"
    }
}

extension API {
    public static let moveReports = Endpoint<ReportMove, NoBody>(
        "moveReports", .post, "\(prefix: projectPath)/report-moves",
        "Moves up to 200 reports, which keep their ids, authors, times, positions and signatures. A repeat changes nothing."
    )
    public static let deleteReports = Endpoint<ReportIDs, NoBody>(
        "deleteReports", .post, "\(prefix: projectPath)/report-deletions",
        "Moves up to 200 reports to the bin: all of them, or none.")
}

extension Event.Action {
    public static let reportMovedAway: Self = "report.moved_away"
    public static let reportMovedHere: Self = "report.moved_here"
}
