/// The elements of GPX 1.1, for paths, rounds and exports.
package struct GPX: Sendable {
    package static let opening = """
        \(XML.declaration)
        <gpx version="1.1" creator="Trigpoint" xmlns="http://www.topografix.com/GPX/1/1">

        """
    package static let closing = "</gpx>\n"

    private let degrees: @Sendable (Double) -> String

    package init(degrees: @escaping @Sendable (Double) -> String = { $0.fixed(8) }) { self.degrees = degrees }

    package static func descriptionElements(_ name: String, note: String = "", links: [String] = []) -> String {
        XML.element("name", name.escapedForXML) + (note.isEmpty ? "" : XML.element("desc", note.escapedForXML))
            + links.map { "<link href=\"\($0.escapedForXML)\"/>" }.joined()
    }

    /// A `trk` element.
    ///
    /// - Parameter segments: The `trkpt` elements of each.
    package static func track(_ segments: [[String]], about: String) -> String {
        XML.element("trk", about + segments.map { XML.element("trkseg", $0.joined()) }.joined()) + "\n"
    }

    package func point(
        _ tag: String, _ position: Coordinate, altitude: Double? = nil, time: Timestamp? = nil, about: String = ""
    ) -> String {
        var longitude = degrees(position.longitude)
        // GPX requires longitudes below 180, and rounding can reach 180 too.
        if longitude.utf8.starts(with: "180".utf8) { longitude = "-" + longitude }
        let facts =
            (altitude.map { XML.element("ele", $0.fixed(2)) } ?? "")
            + (time.map { XML.element("time", $0.description) } ?? "")
        return "<\(tag) lat=\"\(degrees(position.latitude))\" lon=\"\(longitude)\">\(facts)\(about)</\(tag)>\n"
    }
}
