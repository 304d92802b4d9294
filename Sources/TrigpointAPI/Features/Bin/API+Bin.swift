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
        "Erases deleted reports and their files: all for owners, their own for others, but none that was sent for a task."
    )
    public static let eraseReport = Endpoint<NoBody, NoBody>(
        "eraseReport", .delete, "\(prefix: projectPath)/bin/\(.report)",
        "Erases one deleted report and its files. For owners and, unless it was sent for a task, its author.")
}
