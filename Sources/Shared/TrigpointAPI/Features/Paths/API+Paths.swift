extension API {
    private static let pathPath: PathTemplate = "\(prefix: projectPath)/paths/\(.path)"

    public static let paths = Endpoint<NoBody, Page<WalkedPath>>(
        "listPaths", .get, "\(prefix: projectPath)/paths", query: paging,
        "Walked paths without their points, newest first. A contributor gets only their own.")
    public static let path = Endpoint<NoBody, WalkedPath>("getPath", .get, pathPath, "One path with its points.")
    public static let putPath = Endpoint<PathDraft, WalkedPath>(
        "putPath", .put, pathPath, statuses: [201, 200], "Submits a path of up to 50,000 points. A repeat gives 200.")
    public static let pathFindings = Endpoint<NoBody, Page<Finding>>(
        "listPathFindings", .get, "\(prefix: pathPath)/findings", "What the server notices about a path. For reviewers."
    )
    public static let pathFile = Endpoint<NoBody, FileBytes>(
        "getPathFile", .get, "\(prefix: pathPath)/file", query: [Parameter.format], "The path as `gpx` or `kml`.")
}

extension Parameter<WalkedPath.ID> {
    public static let path = Self("path", "The path's id.")
}

extension Event.Action {
    public static let pathAdded: Self = "path.added"
}

extension Parameter<String> {
    public static let format = Self("format", "The kind of file.")
}
