extension API {
    private static let areaPath: PathTemplate = "\(prefix: projectPath)/areas/\(.area)"

    public static let areas = Endpoint<NoBody, FeatureCollection<Area>>(
        "listAreas", .get, "\(prefix: projectPath)/areas", query: [Parameter.bbox, Parameter.areaSearch] + paging,
        "Areas, in the order in which they were added. A page ends early once it holds 200,000 corners.")
    public static let area = Endpoint<NoBody, Area>("getArea", .get, areaPath, "One area.")
    public static let putArea = Endpoint<AreaDraft, Area>(
        "putArea", .put, areaPath, statuses: [201, 200], "Adds an area. For reviewers. A repeat gives 200.")
    public static let importAreas = Endpoint<FileBytes, ImportOutcome>(
        "importAreas", .post, "\(prefix: projectPath)/area-import",
        query: fileOptions + [Parameter.crs, Parameter.nameProperty],
        "Adds the polygons of a GeoJSON, KML, KMZ, GML or GeoPackage file, or a ZIP. A repeat adds nothing. For reviewers."
    )
    public static let editArea = Endpoint<AreaEdit, Area>(
        "editArea", .patch, areaPath, "Renames an area. For reviewers.")
    public static let deleteArea = Endpoint<NoBody, NoBody>(
        "deleteArea", .delete, areaPath, "Removes an area that no task is about. For reviewers.")
}

extension Parameter<Area.ID> {
    public static let area = Self("area", "The area's id.")
}

extension Parameter<String> {
    public static let areaSearch = Self("q", "Only areas with this in their name or, for reviewers, their attributes.")
    public static let nameProperty = Self("name_property", "The property that holds each area's name.")
}

extension Event.Action {
    public static let areasAdded: Self = "areas.added"
    public static let areaRenamed: Self = "area.renamed"
    public static let areaDeleted: Self = "area.deleted"
}
