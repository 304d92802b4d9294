/// A walked path as the text of a file that other programs open.
public enum PathFile: String, CaseIterable, Sendable {
    case gpx, kml

    static let declaration = #"<?xml version="1.0" encoding="UTF-8"?>"#
    static let gpxOpening = #"<gpx version="1.1" creator="Trigpoint" xmlns="http://www.topografix.com/GPX/1/1">"#

    public var mediaType: String { self == .gpx ? "application/gpx+xml" : "application/vnd.google-earth.kml+xml" }

    public func text(of points: [PathPoint], named name: String) -> String {
        let lines = self == .gpx ? Self.gpx(points, name.escapedForXML) : Self.kml(points, name.escapedForXML)
        return ([Self.declaration] + lines + [""]).joined(separator: "\n")
    }

    private static func gpx(_ points: [PathPoint], _ name: String) -> [String] {
        var lines = [gpxOpening]
        lines.append("<trk><name>\(name)</name>")
        for segment in points.segments {
            lines.append("<trkseg>")
            for point in segment {
                let height = point.altitude.map { "<ele>\($0.fixed(2))</ele>" } ?? ""
                let time = "<time>\(point.time.description)</time>"
                lines.append("<trkpt \(point.position.gpxAttributes)>\(height)\(time)</trkpt>")
            }
            lines.append("</trkseg>")
        }
        return lines + ["</trk>", "</gpx>"]
    }

    /// The line that was walked, and the land that it encloses if there is any.
    private static func kml(_ points: [PathPoint], _ name: String) -> [String] {
        func coordinates(_ positions: [Coordinate]) -> String {
            let pairs = positions.map { "\($0.longitude.fixed(8)),\($0.latitude.fixed(8))" }
            return "<coordinates>\(pairs.joined(separator: " "))</coordinates>"
        }
        var lines = [#"<kml xmlns="http://www.opengis.net/kml/2.2">"#, "<Document><name>\(name)</name>"]
        lines.append("<Placemark><name>\(name)</name>")
        if let first = points.first, let last = points.last {
            lines.append(
                "<TimeSpan><begin>\(first.time.description)</begin><end>\(last.time.description)</end></TimeSpan>")
        }
        lines.append("<MultiGeometry>")
        for segment in points.segments {
            let element = segment.count > 1 ? "LineString" : "Point"
            lines.append("<\(element)>\(coordinates(segment.map { $0.position }))</\(element)>")
        }
        lines.append("</MultiGeometry></Placemark>")
        if case .success(let ring) = PathShape(points).enclosure {
            lines.append("<Placemark><name>\(name)</name><Style><PolyStyle><color>400b41c8</color></PolyStyle></Style>")
            lines.append("<Polygon><outerBoundaryIs><LinearRing>\(coordinates(ring.points))</LinearRing>")
            lines.append("</outerBoundaryIs></Polygon></Placemark>")
        }
        return lines + ["</Document>", "</kml>"]
    }
}

extension Coordinate {
    var gpxAttributes: String {
        // GPX's longitudes stop short of 180, which rounding can reach too.
        let east = (longitude * 1e8).rounded() < 180e8 ? longitude : -180
        return "lat=\"\(latitude.fixed(8))\" lon=\"\(east.fixed(8))\""
    }
}
