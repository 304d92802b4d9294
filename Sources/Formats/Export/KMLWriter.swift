import TrigpointCore

public struct KMLWriter: FeatureWriter {
    public let opening: String
    public let closing = "</Document></kml>\n"

    public init(name: String) {
        opening = """
            <?xml version="1.0" encoding="UTF-8"?>
            <kml xmlns="http://www.opengis.net/kml/2.2"><Document><name>\(name.escapedForXML)</name>

            """
    }

    public func write(_ feature: FlatFeature, to text: inout String) {
        // A description is HTML inside XML, and so is escaped twice.
        let lines = feature.note.unicodeScalars.split(separator: "\n", omittingEmptySubsequences: false).map {
            String($0).escapedForXML
        }
        let pictures = feature.pictures.map { #"<p><img src="\#($0.escapedForXML)" width="400"/></p>"# }
        let description = lines.joined(separator: "<br/>") + pictures.joined()
        text += "<Placemark><name>\(feature.name.escapedForXML)</name>"
        if !description.isEmpty { text += "<description>\(description.escapedForXML)</description>" }
        if let time = feature.time { text += "<TimeStamp><when>\(time.description)</when></TimeStamp>" }
        text += "<ExtendedData>"
        for case (let column, let value?) in feature.values {
            text += "<Data name=\""
            text += column.escapedForXML
            text += "\"><value>"
            text += value.description.escapedForXML
            text += "</value></Data>"
        }
        text += "</ExtendedData>\(feature.shape.map(Self.geometry) ?? "")</Placemark>\n"
    }

    private static func geometry(_ shape: FlatFeature.Shape) -> String {
        func element(_ name: String, _ content: String) -> String { "<\(name)>\(content)</\(name)>" }
        func path(_ name: String, _ positions: [Coordinate]) -> String {
            let pairs = positions.map { "\($0.longitude.plainDegrees),\($0.latitude.plainDegrees)" }
            return element(name, element("coordinates", pairs.joined(separator: " ")))
        }
        func polygon(_ rings: [[Coordinate]]) -> String {
            let boundaries = rings.enumerated().map {
                element($0 == 0 ? "outerBoundaryIs" : "innerBoundaryIs", path("LinearRing", $1))
            }
            return element("Polygon", boundaries.joined())
        }
        return switch shape {
        case .point(let position): path("Point", [position])
        case .lines(let lines): element("MultiGeometry", lines.map { path("LineString", $0.asLine) }.joined())
        case .land(let outline): element("MultiGeometry", outline.rightHanded.map(polygon).joined())
        }
    }
}
