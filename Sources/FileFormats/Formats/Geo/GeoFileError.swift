public struct GeoFileError: Error, Hashable, CustomStringConvertible {
    /// A sentence that names the place and the cause.
    public let description: String

    init(_ description: String) { self.description = description }

    public static let unknownFormat = GeoFileError("The file is not GeoJSON, KML, KMZ, GPX or an NMEA log.")
}

/// A parse error, worded to follow the place in the file where it was found.
struct GeoParseError: Error {
    let text: String

    init(_ text: String) { self.text = text }

    static let tooManyVertices = GeoParseError("has more than \(GeoFeature.maxVertices) positions in one feature")
    static let shortRing = GeoParseError("has a ring with fewer than three corners")

    func at(_ place: String) -> GeoFileError { GeoFileError("\(place) \(text).") }
}
