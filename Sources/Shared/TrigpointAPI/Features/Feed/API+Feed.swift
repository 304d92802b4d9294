extension API {
    public static let feed = Endpoint<NoBody, FeatureCollection<Report>>(
        "getFeed", .get, "\(prefix: projectPath)/feed",
        query: position + [Parameter.order, Parameter.place, Parameter.author] + paging,
        "Public posts, best first. With `place` or `author`, newest first. Pages neither repeat nor skip any.")
    public static let ownPosts = Endpoint<NoBody, FeatureCollection<Report>>(
        "listOwnPosts", .get, "\(prefix: projectPath)/own-posts", query: paging,
        "Your posts, newest first, with those that are not public.")
}

extension Parameter<FeedOrder> {
    public static let order = Self("order", "`ranked` or `newest`. The project's own, unless given.")
}
