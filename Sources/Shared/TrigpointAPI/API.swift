/// Every route of the HTTP API.
public enum API {
    static let root: PathTemplate = "/api/v1"

    public static let health = Endpoint<NoBody, Health>("health", .get, "/healthz", "Answers when the server is ready.")
    public static let openAPI = Endpoint<NoBody, OpenAPIDocument>(
        "openAPI", .get, "\(prefix: root)/openapi.json", "This description of the API.")
    public static let about = Endpoint<NoBody, About>(
        "about", .get, "\(prefix: root)/about", "The server's version and limits.")
    public static let towns = Endpoint<NoBody, FeatureCollection<TownFeature>>(
        "listTowns", .get, "\(prefix: root)/towns",
        query: [Parameter.bbox, Parameter.placeSearch, Parameter.limit] + position,
        "The largest towns in a box or with a name, or the one nearest to a position. From GeoNames, CC BY.")

    static let paging: [any AnyParameter] = [Parameter.limit, Parameter.cursor]
}
