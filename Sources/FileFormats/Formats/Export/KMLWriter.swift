import TrigpointCore

public struct KMLWriter: FeatureWriter {
    public let opening: String
    public let closing = KML.closing
    private let kml = KML { $0.plainDegrees }

    public init(name: String) { opening = KML.opening(named: name) }

    public func write(_ feature: FlatFeature, to text: inout String) {
        // A description is HTML inside XML, and so is escaped twice.
        let lines = feature.note.unicodeScalars.split(separator: "\n", omittingEmptySubsequences: false).map {
            String($0).escapedForXML
        }
        let pictures = feature.pictures.map { #"<p><img src="\#($0.escapedForXML)" width="400"/></p>"# }
        let description = lines.joined(separator: "<br/>") + pictures.joined()
        var content = description.isEmpty ? "" : "<description>\(description.escapedForXML)</description>"
        if let time = feature.time { content += "<TimeStamp><when>\(time.description)</when></TimeStamp>" }
        content += "<ExtendedData>"
        for case (let column, let value?) in feature.values {
            content += "<Data name=\""
            content += column.escapedForXML
            content += "\"><value>"
            content += value.description.escapedForXML
            content += "</value></Data>"
        }
        content += "</ExtendedData>\(feature.shape.map(geometry) ?? "")"
        text += KML.placemark(feature.name, content)
    }

    private func geometry(_ shape: FlatFeature.Shape) -> String {
        switch shape {
        case .point(let position): kml.point(position)
        case .lines(let lines): KML.group(lines.map { kml.line($0.asLine) })
        case .polygons(let outline): KML.group(outline.withRFC7946Winding.map(kml.polygon))
        }
    }
}
