/// A file format in which a walked path can be exported.
public enum PathFile: String, CaseIterable, Sendable {
    case gpx, kml

    public var mediaType: String { self == .gpx ? "application/gpx+xml" : "application/vnd.google-earth.kml+xml" }

    public func text(of points: [PathPoint], named name: String) -> String {
        self == .gpx ? Self.gpx(points, name) : Self.kml(points, name)
    }

    private static func gpx(_ points: [PathPoint], _ name: String) -> String {
        let segments = points.segments.map { segment in
            segment.map { GPX().point("trkpt", $0.position, altitude: $0.altitude, time: $0.time) }
        }
        return GPX.opening + GPX.track(segments, about: GPX.descriptionElements(name)) + GPX.closing
    }

    /// KML of the line that was walked, and the land that it encloses if there is any.
    private static func kml(_ points: [PathPoint], _ name: String) -> String {
        var (text, span) = (KML.opening(named: name), "")
        if let first = points.first, let last = points.last {
            span = XML.element(
                "TimeSpan", XML.element("begin", first.time.description) + XML.element("end", last.time.description))
        }
        let segments = points.segments.map { segment in
            let positions = segment.map { $0.position }
            return positions.count == 1 ? KML().point(positions[0]) : KML().line(positions)
        }
        text += KML.placemark(name, span + KML.group(segments))
        if case .success(let ring) = PathShape(points).enclosure {
            let style = "<Style><PolyStyle><color>400b41c8</color></PolyStyle></Style>"
            text += KML.placemark(name, style + KML().polygon([ring.points]))
        }
        return text + KML.closing
    }
}
