extension API {
    static let reportPath: PathTemplate = "\(prefix: projectPath)/reports/\(.report)"
    static let photoPath: PathTemplate = "\(prefix: projectPath)/photos/\(.photo)"
    static let filters: [any AnyParameter] = [
        Parameter.bbox, Parameter.search, Parameter.author, Parameter.from, Parameter.to, Parameter.located,
        Parameter.status, Parameter.open, Parameter.createdFrom, Parameter.createdTo, Parameter.contentType,
        Parameter.task, Parameter.field("KEY"),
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
    public static let deleteReport = Endpoint<NoBody, NoBody>(
        "deleteReport", .delete, reportPath, "Moves a report to the bin. For the author and reviewers.")
    public static let restoreReport = Endpoint<NoBody, Report>(
        "restoreReport", .post, "\(prefix: reportPath)/restore",
        "Takes a report out of the bin. For reviewers, and for an author who put it there.")
    public static let bin = Endpoint<NoBody, FeatureCollection<Report>>(
        "listBin", .get, "\(prefix: projectPath)/bin", query: paging,
        "Deleted reports: all of them for reviewers, their own for contributors.")
    public static let emptyBin = Endpoint<NoBody, EmptiedBin>(
        "emptyBin", .delete, "\(prefix: projectPath)/bin",
        "Erases deleted reports and their files: all for owners, their own for others, but none that was sent for a task."
    )
    public static let eraseReport = Endpoint<NoBody, NoBody>(
        "eraseReport", .delete, "\(prefix: projectPath)/bin/\(.report)",
        "Erases one deleted report and its files. For owners and, unless it was sent for a task, its author.")

    public static let clusters = Endpoint<NoBody, FeatureCollection<ClusterFeature>>(
        "listClusters", .get, "\(prefix: projectPath)/clusters", query: filters + [Parameter.zoom],
        "The reports in a box as map markers, at most 220, with exact counts.")

    public static let thumbnail = Endpoint<NoBody, PictureBytes>(
        "getThumbnail", .get, "\(prefix: photoPath)/thumbnail", query: [Parameter.copy],
        "An upright JPEG of at most 400 px, with no metadata.")
    public static let preview = Endpoint<NoBody, PictureBytes>(
        "getPreview", .get, "\(prefix: photoPath)/preview", query: [Parameter.copy],
        "An upright JPEG of at most 2,048 px, with no metadata.")
    public static let original = Endpoint<NoBody, PictureBytes>(
        "getOriginal", .get, "\(prefix: photoPath)/original", "The bytes as they were sent. For members and the author."
    )
}
