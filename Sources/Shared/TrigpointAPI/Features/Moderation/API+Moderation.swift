extension API {
    private static let blockPath: PathTemplate = "\(prefix: projectPath)/blocks/\(.user)"

    public static let flag = Endpoint<FlagDraft, NoBody>(
        "flag", .post, "\(prefix: reportPath)/flags", "Flags a report or one of its comments. It needs no account."
    )
    public static let moderation = Endpoint<NoBody, Page<ModerationCase>>(
        "listModerationCases", .get, "\(prefix: projectPath)/moderation", query: [Parameter.removed] + paging,
        "What is flagged or waits for approval, oldest first. For reviewers.")
    public static let rule = Endpoint<Ruling, NoBody>(
        "rule", .post, "\(prefix: reportPath)/ruling",
        "Restores, lets through or removes a report or one of its comments. For reviewers.")
    public static let awaitingRelease = Endpoint<NoBody, FeatureCollection<Report>>(
        "listAwaitingRelease", .get, "\(prefix: projectPath)/releases", query: paging,
        "The reports of which strangers get only the outline, the last to arrive first. For reviewers.")
    public static let release = Endpoint<Release, ReleaseOutcome>(
        "release", .post, "\(prefix: projectPath)/releases",
        "Gives the public the text and the photos of some reports, or of all that wait. For reviewers.")
    public static let blocks = Endpoint<NoBody, Page<Person>>(
        "listBlocks", .get, "\(prefix: projectPath)/blocks", query: paging, "Who is blocked. For reviewers.")
    public static let block = Endpoint<NoBody, NoBody>(
        "block", .put, blockPath, "Keeps someone from posting, commenting, voting and flagging. For reviewers.")
    public static let unblock = Endpoint<NoBody, NoBody>(
        "unblock", .delete, blockPath, "Ends that.")
    public static let sendFeedback = Endpoint<FeedbackDraft, NoBody>(
        "sendFeedback", .post, "\(prefix: projectPath)/feedback", "Writes to the project's owners. It needs no account."
    )
    public static let feedback = Endpoint<NoBody, Page<Feedback>>(
        "listFeedback", .get, "\(prefix: projectPath)/feedback", query: paging, "Newest first. For owners.")
}

extension Parameter<Bool> {
    public static let removed = Self("removed", "Lists what has been removed instead.")
}

extension Event.Action {
    /// The report was hidden because enough people flagged it.
    public static let reportHidden: Self = "report.hidden"
    public static let reportPublished: Self = "report.published"
    public static let reportReleased: Self = "report.released"
    /// Many reports were released at once. The event's detail is their number.
    public static let reportsReleased: Self = "reports.released"
    public static let reportRemoved: Self = "report.removed"
    public static let commentAdded: Self = "comment.added"
    public static let commentHidden: Self = "comment.hidden"
    public static let commentRestored: Self = "comment.restored"
    public static let commentRemoved: Self = "comment.removed"
    public static let userBlocked: Self = "user.blocked"
    public static let userUnblocked: Self = "user.unblocked"
}
