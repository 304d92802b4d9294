import TrigpointCore

/// Writes GPX. Points become waypoints, and lines and outlines become tracks. Features with no shape are left out.
public struct GPXWriter: FeatureWriter {
    public let opening: String
    public let closing = GPX.closing
    private let gpx = GPX { $0.plainDegrees }

    public init(name: String) { opening = GPX.opening + "<metadata>\(GPX.descriptionElements(name))</metadata>\n" }

    public func write(_ feature: FlatFeature, to text: inout String) {
        let about = GPX.descriptionElements(feature.name, note: feature.note, links: feature.pictures)
        switch feature.shape {
        case nil: break
        case .point(let position): text += gpx.point("wpt", position, time: feature.time, about: about)
        case .lines(let lines):
            let segments = lines.map {
                $0.map { gpx.point("trkpt", $0.position, altitude: $0.altitude, time: $0.time) }
            }
            text += GPX.track(segments, about: about)
        case .polygons(let outline):
            text += GPX.track(outline.rings.map { $0.points.map { gpx.point("trkpt", $0) } }, about: about)
        }
    }
}
