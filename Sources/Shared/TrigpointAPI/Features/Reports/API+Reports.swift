extension API {
    static let reportPath: PathTemplate = "\(prefix: projectPath)/reports/\(.report)"
    static let filters: [any AnyParameter] = [
        Parameter.bbox, Parameter.search, Parameter.author, Parameter.from, Parameter.to, Parameter.located,
        Parameter.status, Parameter.open, Parameter.createdFrom, Parameter.createdTo, Parameter.contentType,
        Parameter.task, Parameter.siteJob, Parameter.client, Parameter.ward, Parameter.sentTo, Parameter.reference,
        Parameter.awaitsRelease, Parameter.hidden, Parameter.dueBefore, Parameter.field("KEY"),
        Parameter.minimum(ofField: "KEY"),
        Parameter.maximum(ofField: "KEY"),
    ]

    public static let postReport = Endpoint<MultipartReport, Report>(
        "postReport", .post, "\(prefix: projectPath)/reports", statuses: [201, 200],
        """
        Submits a report with its photos in one request. A repeat gives 200. Where anonymous reports are taken it needs \
        no token, and the reply's Trigpoint-Token header then has one with which to follow or withdraw the report.
        """)
    public static let putReport = Endpoint<ReportDraft, Report>(
        "putReport", .put, reportPath, statuses: [201, 200],
        "Submits a report whose photos are finished tus uploads. A repeat gives 200.")
    public static let report = Endpoint<NoBody, Report>("getReport", .get, reportPath, "One report.")
    public static let reports = Endpoint<NoBody, FeatureCollection<Report>>(
        "listReports", .get, "\(prefix: projectPath)/reports", query: filters + paging, "Reports, newest first.")
    public static let editReport = Endpoint<ReportEdit, Report>(
        "editReport", .patch, reportPath, "Changes the values that are given. For the author and reviewers.")
    public static let editReports = Endpoint<BulkEdit, FeatureCollection<Report>>(
        "editReports", .patch, "\(prefix: projectPath)/reports",
        "Changes field values in up to 200 reports: in all of them, or in none. For their author and reviewers.")
}

extension Parameter<Report.ID> {
    public static let report = Self("id", "The report's id.")
}
