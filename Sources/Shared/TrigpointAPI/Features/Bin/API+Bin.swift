extension API {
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
        "Erases deleted reports and their files: all for owners, and their own for others unless the project keeps records. What was sent for a task stays."
    )
    public static let eraseReport = Endpoint<NoBody, NoBody>(
        "eraseReport", .delete, "\(prefix: projectPath)/bin/\(.report)",
        "Erases one deleted report and its files. For owners, and for its author unless it was sent for a task or the project keeps records."
    )
    public static let erasedReports = Endpoint<ReportIDs, ReportIDs>(
        "findErasedReports", .post, "\(prefix: projectPath)/erased-reports",
        "Which of up to 1,000 reports have been erased, so that a device can drop its copies.")
}
