extension API {
    static let position: [any AnyParameter] = [Parameter.latitude, Parameter.longitude]
    private static let commentPath: PathTemplate = "\(prefix: reportPath)/comments/\(.comment)"

    public static let feed = Endpoint<NoBody, FeatureCollection<Report>>(
        "getFeed", .get, "\(prefix: projectPath)/feed",
        query: position + [Parameter.order, Parameter.place, Parameter.author] + paging,
        "Public posts, best first. With `place` or `author`, newest first. Pages neither repeat nor skip any.")
    public static let ownPosts = Endpoint<NoBody, FeatureCollection<Report>>(
        "listOwnPosts", .get, "\(prefix: projectPath)/own-posts", query: paging,
        "Your posts, newest first, with those that are not public.")
    public static let card = Endpoint<NoBody, PictureBytes>(
        "getCard", .get, "\(prefix: photoPath)/card", query: [Parameter.copy],
        "The public copy as a JPEG of at most 800 px.")
    public static let retouch = Endpoint<Retouch, Report>(
        "retouchPhoto", .put, "\(prefix: photoPath)/retouch",
        "Crops, turns, colours or blacks out a photo's public copy. For the author and reviewers.")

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

    public static let leaderboard = Endpoint<NoBody, Leaderboard>(
        "getLeaderboard", .get, "\(prefix: projectPath)/leaderboard", "The 20 best liked posts and people.")
    public static let press = Endpoint<NoBody, FeatureCollection<Report>>(
        "listPressPhotos", .get, "\(prefix: projectPath)/press", query: [Parameter.bbox, Parameter.limit],
        "The best liked posts of the last 30 days whose licence lets anyone print them.")
    public static let statistics = Endpoint<NoBody, Page<DayCount>>(
        "getStatistics", .get, "\(prefix: projectPath)/statistics", "The last 30 days, newest first. For owners.")
}

extension Parameter<Double> {
    public static let latitude = Self("latitude", "Where the reader is.")
    public static let longitude = Self("longitude", "Where the reader is.")
}

extension Parameter<FeedOrder> {
    public static let order = Self("order", "`ranked` or `newest`. The project's own, unless given.")
}

extension Parameter<String> {
    public static let copy = Self("copy", "Asks for the public copy. The value changes whenever that does.")
}

extension Parameter<ReportComment.ID> {
    public static let comment = Self("comment", "The comment's id.")
}

extension Event.Action {
    public static let reportRetouched: Self = "report.retouched"
}
