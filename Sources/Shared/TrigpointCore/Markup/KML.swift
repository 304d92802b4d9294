/// The elements of KML 2.2, for paths and exports.
package struct KML: Sendable {
    package static let closing = "</Document></kml>\n"

    private let degrees: @Sendable (Double) -> String

    package init(degrees: @escaping @Sendable (Double) -> String = { $0.fixed(8) }) { self.degrees = degrees }

    package static func opening(named name: String) -> String {
        """
        \(XML.declaration)
        <kml xmlns="http://www.opengis.net/kml/2.2"><Document><name>\(name.escapedForXML)</name>

        """
    }

    package static func placemark(_ name: String, _ content: String) -> String {
        "<Placemark><name>\(name.escapedForXML)</name>\(content)</Placemark>\n"
    }

    package static func group(_ geometries: [String]) -> String { XML.element("MultiGeometry", geometries.joined()) }

    package func point(_ position: Coordinate) -> String { geometry("Point", [position]) }

    package func line(_ positions: [Coordinate]) -> String { geometry("LineString", positions) }

    /// A `Polygon` element. The first ring is the outer one.
    package func polygon(_ rings: [[Coordinate]]) -> String {
        let boundaries = rings.enumerated().map {
            XML.element($0 == 0 ? "outerBoundaryIs" : "innerBoundaryIs", geometry("LinearRing", $1))
        }
        return XML.element("Polygon", boundaries.joined())
    }

    private func geometry(_ name: String, _ positions: [Coordinate]) -> String {
        let pairs = positions.map { "\(degrees($0.longitude)),\(degrees($0.latitude))" }
        return XML.element(name, XML.element("coordinates", pairs.joined(separator: " ")))
    }
}
