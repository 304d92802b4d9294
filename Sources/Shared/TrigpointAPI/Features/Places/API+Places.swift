extension API {
    private static let placePath: PathTemplate = "\(prefix: projectPath)/places/\(.place)"

    public static let places = Endpoint<NoBody, FeatureCollection<Place>>(
        "listPlaces", .get, "\(prefix: projectPath)/places", query: position + [Parameter.placeSearch] + paging,
        "The places nearest to a position or, without one, all of them by name.")
    public static let place = Endpoint<NoBody, Place>(
        "getPlace", .get, placePath, "One place.")
    public static let putPlace = Endpoint<PlaceDraft, Place>(
        "putPlace", .put, placePath, statuses: [201, 200],
        "Adds a place, for anyone who can post. A repeat, or a namesake within 100 m, gives 200 and what is there.")
    public static let deletePlace = Endpoint<NoBody, NoBody>(
        "deletePlace", .delete, placePath, "Removes a place, and leaves its posts. For reviewers.")
    public static let importPlaces = Endpoint<FileBytes, ImportOutcome>(
        "importPlaces", .post, "\(prefix: projectPath)/place-import", query: tableOptions + [Parameter.crs],
        "Adds the named points of a GeoJSON, KML, GPX, CSV or .xlsx file. A repeat adds nothing. For owners.")
    public static let follow = Endpoint<NoBody, NoBody>(
        "followPlace", .put, "\(prefix: placePath)/follow", "Has you notified of new posts at a place.")
    public static let unfollow = Endpoint<NoBody, NoBody>(
        "unfollowPlace", .delete, "\(prefix: placePath)/follow", "Ends that.")
    public static let addresses = Endpoint<NoBody, Page<PlaceDraft>>(
        "findAddresses", .get, "\(prefix: projectPath)/addresses", query: [Parameter.placeSearch],
        "Looks up a street address with the operator's geocoder. Ask when the user has finished typing.")
}

extension Parameter<Place.ID> {
    public static let place = Self("place", "The place's id.")
}

extension Parameter<String> {
    public static let placeSearch = Self("q", "Part of a name or an address. Case and accents are ignored.")
}

extension Event.Action {
    public static let placesAdded: Self = "places.added"
    public static let placeDeleted: Self = "place.deleted"
}

extension Problem.Code {
    public static let geocoderUnavailable: Self = "geocoder_unavailable"
}
