extension API {
    private static let reviewsPath: PathTemplate = "\(prefix: reportPath)/reviews"

    public static let workList = Endpoint<NoBody, WorkList>(
        "getWorkList", .get, "\(prefix: projectPath)/work-list", query: [Parameter.siteJob] + paging,
        "The reports that wait for a decision, oldest first, and their number. For reviewers.")
    public static let reviewReport = Endpoint<ReviewDraft, Report>(
        "reviewReport", .post, reviewsPath,
        "Approves, rejects or reopens a report, sends its author a message (`note`) or adds an `internal_note`. "
            + "For reviewers; an author may reopen after a rejection.")
    public static let reviewReports = Endpoint<BulkReviewDraft, BulkReviewOutcome>(
        "reviewReports", .post, "\(prefix: projectPath)/reviews",
        "Reviews up to 200 reports alike, and says which were skipped and why. For reviewers.")
    public static let reviews = Endpoint<NoBody, Page<Review>>(
        "listReviews", .get, reviewsPath, query: paging,
        "A report's decisions and messages, newest first. For its author and reviewers, who also get internal notes.")
}

extension Problem.Code {
    public static let notReviewed: Self = "not_reviewed"
    public static let reviewIDReused: Self = "review_id_reused"
}
