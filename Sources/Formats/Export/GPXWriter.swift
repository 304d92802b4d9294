import TrigpointCore

/// Points become waypoints, and lines and outlines tracks. What has no shape is left out.
public struct GPXWriter: FeatureWriter {
    public let opening: String
    public let closing = "</gpx>\n"

    public init(name: String) {
        opening = """
            <?xml version="1.0" encoding="UTF-8"?>
            <gpx version="1.1" creator="Trigpoint" xmlns="http://www.topografix.com/GPX/1/1">
            <metadata><name>\(name.escapedForXML)</name></metadata>

            """
    }

    public func write(_ feature: FlatFeature, to text: inout String) {
        let about =
            "<name>\(feature.name.escapedForXML)</name>"
            + (feature.note.isEmpty ? "" : "<desc>\(feature.note.escapedForXML)</desc>")
            + feature.pictures.map { "<link href=\"\($0.escapedForXML)\"/>" }.joined()
        func track(_ segments: [[String]]) -> String {
            "<trk>\(about)\(segments.map { "<trkseg>\($0.joined())</trkseg>" }.joined())</trk>\n"
        }
        switch feature.shape {
        case nil: break
        case .point(let position): text += Self.point("wpt", position, time: feature.time, about: about)
        case .lines(let lines):
            text += track(
                lines.map { $0.map { Self.point("trkpt", $0.position, altitude: $0.altitude, time: $0.time) } })
        case .land(let outline): text += track(outline.rings.map { $0.points.map { Self.point("trkpt", $0) } })
        }
    }

    private static func point(
        _ tag: String, _ position: Coordinate, altitude: Double? = nil, time: Timestamp? = nil, about: String = ""
    ) -> String {
        // GPX's longitudes stop short of 180.
        let longitude = position.longitude == 180 ? -180 : position.longitude
        let facts =
            (altitude.map { "<ele>\($0.fixed(2))</ele>" } ?? "") + (time.map { "<time>\($0.description)</time>" } ?? "")
        let attributes = "lat=\"\(position.latitude.plainDegrees)\" lon=\"\(longitude.plainDegrees)\""
        return "<\(tag) \(attributes)>\(facts)\(about)</\(tag)>\n"
    }
}
