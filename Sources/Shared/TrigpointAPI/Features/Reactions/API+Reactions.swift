extension API {
    private static let commentPath: PathTemplate = "\(prefix: reportPath)/comments/\(.comment)"

    public static let vote = Endpoint<Vote, Reactions>(
        "vote", .put, "\(prefix: reportPath)/vote", "Gives, changes or takes back your one vote.")
    public static let countViews = Endpoint<Viewing, NoBody>(
        "countViews", .post, "\(prefix: projectPath)/views",
        "Counts a view of each post, at most once a day for one reader.")
    public static let comments = Endpoint<NoBody, Page<ReportComment>>(
        "listComments", .get, "\(prefix: reportPath)/comments", query: paging, "Comments, oldest first.")
    public static let putComment = Endpoint<CommentDraft, ReportComment>(
        "putComment", .put, commentPath, statuses: [201, 200], "Adds a comment. A repeat gives 200.")
    public static let deleteComment = Endpoint<NoBody, NoBody>(
        "deleteComment", .delete, commentPath, "Deletes a comment of yours.")
}

extension Parameter<ReportComment.ID> {
    public static let comment = Self("comment", "The comment's id.")
}
