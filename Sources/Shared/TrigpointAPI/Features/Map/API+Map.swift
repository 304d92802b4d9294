extension API {
    public static let changes = Endpoint<NoBody, MapChanges>(
        "listChanges", .get, "\(prefix: projectPath)/changes", query: [Parameter.bbox] + paging,
        "The public reports in a box or, with the cursor of the last reply, what has changed there since.")
    public static let heat = Endpoint<NoBody, HeatMap>(
        "getHeat", .get, "\(prefix: projectPath)/heat", query: filters + [Parameter.zoom],
        "The reports in a box, counted in at most 8,192 small cells.")
    public static let similarReports = Endpoint<NoBody, Page<MapReport>>(
        "listSimilarReports", .get, "\(prefix: projectPath)/similar", query: position,
        "The 20 nearest open reports within 30 m of a position.")
    public static let sight = Endpoint<NoBody, Report>(
        "sightReport", .put, "\(prefix: reportPath)/sighting",
        "Says that what an open report shows is still there. The caller is then told when its status changes.")
    public static let clusters = Endpoint<NoBody, FeatureCollection<ClusterFeature>>(
        "listClusters", .get, "\(prefix: projectPath)/clusters", query: filters + [Parameter.zoom],
        "The reports in a box as map markers, at most 220, with exact counts.")
}

extension Event.Action {
    public static let reportSighted: Self = "report.sighted"
}

extension Parameter<Double> {
    public static let zoom = Self("zoom", "The web map's zoom level, from 0 to 24.")
}
