extension API {
    public static let leaderboard = Endpoint<NoBody, Leaderboard>(
        "getLeaderboard", .get, "\(prefix: projectPath)/leaderboard", "The 20 best liked posts and people.")
    public static let press = Endpoint<NoBody, FeatureCollection<Report>>(
        "listPressPhotos", .get, "\(prefix: projectPath)/press", query: [Parameter.bbox, Parameter.limit],
        "The best liked posts of the last 30 days whose licence lets anyone print them.")
    public static let pressCopy = Endpoint<NoBody, PictureBytes>(
        "getPressCopy", .get, "\(prefix: projectPath)/photos/\(.photo)/press",
        "A full-size JPEG with its credit inside and no position, if its licence lets anyone print it.")

    public static let entrant = Endpoint<NoBody, Entrant>(
        "getEntrant", .get, "\(prefix: projectPath)/entrant", "Your name and contact in a contest, empty until given.")

    public static let setEntrant = Endpoint<Entrant, Entrant>(
        "setEntrant", .put, entrant.path, "Sets your name and contact in a contest.")

    public static let juryEntries = Endpoint<NoBody, Page<JuryEntry>>(
        "listJuryEntries", .get, "\(prefix: projectPath)/jury", query: [Parameter.juryList] + paging,
        "Entries to score, without their authors. For viewers, reviewers and owners.")

    public static let score = Endpoint<Score, NoBody>(
        "score", .put, "\(prefix: reportPath)/score", "Sets your score of an entry. For viewers, reviewers and owners.")

    public static let result = Endpoint<NoBody, ContestResult>(
        "getResult", .get, "\(prefix: projectPath)/result", "A contest's published result.")

    public static let previewResult = Endpoint<ResultDraft, ContestResult>(
        "previewResult", .post, "\(prefix: result.path)/preview", "The result as it would be published now. For owners."
    )

    public static let publishResult = Endpoint<ResultDraft, ContestResult>(
        "publishResult", .put, result.path, "Publishes the result for good, and tells the winners. For owners.")

    public static let exportContest = Endpoint<NoBody, FileBytes>(
        "exportContest", .get, "\(prefix: projectPath)/contest-export",
        query: [Parameter.contestTable, Parameter.exportFormat, Parameter.semicolons],
        "A contest's entries, votes or scores, as csv or xlsx. For owners.")

    public static let statistics = Endpoint<NoBody, Page<DayCount>>(
        "getStatistics", .get, "\(prefix: projectPath)/statistics", "The last 30 days, newest first. For owners.")
}

extension Parameter<JuryList> {
    public static let juryList = Self("list", "unscored, all or shortlist. The default is unscored.")
}

extension Parameter<String> {
    public static let contestTable = Self("table", "entries, votes or scores.")
}

extension Event.Action {
    public static let resultPublished: Self = "result.published"
}
