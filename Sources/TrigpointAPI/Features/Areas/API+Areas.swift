extension API {
    private static let areaPath: PathTemplate = "\(prefix: projectPath)/areas/\(.area)"
    private static let pathPath: PathTemplate = "\(prefix: projectPath)/paths/\(.path)"

    public static let areas = Endpoint<NoBody, FeatureCollection<Area>>(
        "listAreas", .get, "\(prefix: projectPath)/areas", query: [Parameter.bbox, Parameter.areaSearch] + paging,
        "Areas, in the order in which they were added. A page ends early once it holds 200,000 corners.")
    public static let area = Endpoint<NoBody, Area>("getArea", .get, areaPath, "One area.")
    public static let putArea = Endpoint<AreaDraft, Area>(
        "putArea", .put, areaPath, statuses: [201, 200], "Adds an area. For reviewers. A repeat gives 200.")
    public static let importAreas = Endpoint<FileBytes, ImportOutcome>(
        "importAreas", .post, "\(prefix: projectPath)/area-import", query: [Parameter.nameProperty],
        "Adds the polygons of a GeoJSON, KML or KMZ file. A repeat adds nothing. For reviewers.")
    public static let editArea = Endpoint<AreaEdit, Area>(
        "editArea", .patch, areaPath, "Renames an area. For reviewers.")
    public static let deleteArea = Endpoint<NoBody, NoBody>(
        "deleteArea", .delete, areaPath, "Removes an area that no task is about. For reviewers.")

    public static let paths = Endpoint<NoBody, Page<WalkedPath>>(
        "listPaths", .get, "\(prefix: projectPath)/paths", query: paging,
        "Walked paths without their points, newest first. A contributor gets only their own.")
    public static let path = Endpoint<NoBody, WalkedPath>("getPath", .get, pathPath, "One path with its points.")
    public static let putPath = Endpoint<PathDraft, WalkedPath>(
        "putPath", .put, pathPath, statuses: [201, 200], "Submits a path of up to 50,000 points. A repeat gives 200.")
    public static let pathFile = Endpoint<NoBody, FileBytes>(
        "getPathFile", .get, "\(prefix: pathPath)/file", query: [Parameter.format], "The path as `gpx` or `kml`.")

    public static let orbits = Endpoint<NoBody, Orbits>(
        "getOrbits", .get, "\(prefix: root)/orbits", "The element sets for the sky map. For anyone who is signed in.")
    public static let addOrbits = Endpoint<FileBytes, Orbits>(
        "addOrbits", .post, "\(prefix: root)/orbits",
        "Takes the navigation satellites of a TLE file, where it is newer than what is known. For admins.")
}

extension Parameter<Area.ID> {
    public static let area = Self("area", "The area's id.")
}

extension Parameter<WalkedPath.ID> {
    public static let path = Self("path", "The path's id.")
}

extension Parameter<String> {
    public static let areaSearch = Self("q", "Only areas with this in their name or, for reviewers, their attributes.")
    public static let nameProperty = Self("name_property", "The property that holds each area's name.")
}

extension Event.Action {
    public static let areasAdded: Self = "areas.added"
    public static let areaRenamed: Self = "area.renamed"
    public static let areaDeleted: Self = "area.deleted"
    public static let pathAdded: Self = "path.added"
}
