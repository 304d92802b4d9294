extension API {
    private static let roundsPath: PathTemplate = "\(prefix: projectPath)/rounds"

    public static let setStatuses = Endpoint<StatusList, Project>(
        "setStatuses", .put, "\(prefix: projectPath)/statuses", "Replaces the project's statuses. For owners.")
    public static let merge = Endpoint<Merger, Report>(
        "mergeReports", .post, "\(prefix: reportPath)/duplicates",
        "Marks other reports as duplicates of this one, whose news their authors then get. For reviewers.")

    public static let rounds = Endpoint<NoBody, Page<Round>>(
        "listRounds", .get, roundsPath, query: paging,
        "Rounds, newest first and at most 20 a page. A contributor gets only their own.")
    public static let round = Endpoint<NoBody, Round>("getRound", .get, "\(prefix: roundsPath)/\(.round)", "One round.")
    public static let roundFile = Endpoint<NoBody, FileBytes>(
        "getRoundFile", .get, "\(prefix: round.path)/gpx", "A round's stops as a GPX route.")
    public static let createRound = Endpoint<RoundDraft, Round>(
        "createRound", .post, roundsPath, statuses: [201, 200],
        "Gives reports to a crew, as tasks in a short order. For reviewers. A repeat gives 200.")

    public static let blackspots = Endpoint<NoBody, FeatureCollection<Blackspot>>(
        "listBlackspots", .get, "\(prefix: projectPath)/blackspots",
        query: filters + [Parameter.radius, Parameter.minimum, Parameter.limit],
        "Where reports gather, by DBSCAN, with the most open ones first. For members.")
    public static let dashboard = Endpoint<NoBody, Dashboard>(
        "getDashboard", .get, "\(prefix: projectPath)/dashboard", query: filters + [Parameter.kindField],
        "Reports over time, by kind and by area, and the median time to clean. For members.")
}

extension Parameter<Round.ID> {
    public static let round = Self("round", "The round's id.")
}

extension Parameter<Int> {
    public static let radius = Self("radius_m", "How near reports must be to count as neighbours: 5 to 2,000 m, or 50.")
    public static let minimum = Self("minimum", "How many neighbours make a blackspot: 2 to 1,000, or 5.")
}

extension Parameter<String> {
    public static let kindField = Self(
        "kind_field", "The field to count kinds by. The first choice field, unless given.")
}

extension Event.Action {
    public static let reportMerged: Self = "report.merged"
}
