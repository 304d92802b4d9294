extension API {
    public static let leaderboard = Endpoint<NoBody, Leaderboard>(
        "getLeaderboard", .get, "\(prefix: projectPath)/leaderboard", "The 20 best liked posts and people.")
    public static let press = Endpoint<NoBody, FeatureCollection<Report>>(
        "listPressPhotos", .get, "\(prefix: projectPath)/press", query: [Parameter.bbox, Parameter.limit],
        "The best liked posts of the last 30 days whose licence lets anyone print them.")
    public static let statistics = Endpoint<NoBody, Page<DayCount>>(
        "getStatistics", .get, "\(prefix: projectPath)/statistics", "The last 30 days, newest first. For owners.")
}
