extension API {
    public static let events = Endpoint<NoBody, Page<Event>>(
        "listEvents", .get, "\(prefix: projectPath)/events", query: [Parameter.aboutReport] + paging,
        "The history, newest first. For reviewers; any member may read one report's.")
}

extension Parameter<Report.ID> {
    public static let aboutReport = Self("report", "Only events about this report.")
}
