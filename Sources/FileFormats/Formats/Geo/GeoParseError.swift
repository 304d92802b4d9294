/// A parse error, worded to follow the place in the file where it was found.
struct GeoParseError: Error {
    let text: String

    init(_ text: String) { self.text = text }

    static let tooManyValues = GeoParseError("has too many values in one feature")
    static let shortRing = GeoParseError("has a ring with fewer than three corners")

    func at(_ place: String) -> FormatError { FormatError("\(place) \(text).") }
}
