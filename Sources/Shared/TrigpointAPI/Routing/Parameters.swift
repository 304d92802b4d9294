extension Parameter<String> {
    public static let cursor = Self("cursor", "The `next_cursor` of the page before.")
}

extension Parameter<Int> {
    public static let limit = Self("limit", "How many to return, from 1 to 1,000.")
}

extension Parameter<BoundingBox> {
    public static let bbox = Self("bbox", "west,south,east,north. West > east crosses the antimeridian.")
}

extension API {
    static let position: [any AnyParameter] = [Parameter.latitude, Parameter.longitude]
}

extension Parameter<Double> {
    public static let latitude = Self("latitude", "Where the reader is.")
    public static let longitude = Self("longitude", "Where the reader is.")
}
