import TrigpointCore

/// Reads the elements of GPX. Each waypoint, route and track is a feature.
struct GPXDialect: XMLDialect {
    private static let features = ["wpt", "rte", "trk"]
    private static let vertices = ["wpt", "rtept", "trkpt"]

    private let limits: GeoFeature.Limits
    private var feature = GeoFeature()
    private var vertex: GeoFeature.Vertex?
    private var line: [GeoFeature.Vertex] = []
    private var vertexCount = 0

    init(limits: GeoFeature.Limits) { self.limits = limits }

    mutating func start(_ name: String, attributes: [String: String]) throws(GeoParseError) {
        if Self.features.contains(name) { self = GPXDialect(limits: limits) }
        guard Self.vertices.contains(name) else { return }
        vertexCount += 1
        guard vertexCount <= limits.positions else { throw limits.tooManyPositions }
        vertex = try .init(position: Coordinate(latitudeText: attributes["lat"], longitudeText: attributes["lon"]))
    }

    mutating func end(_ name: String, in path: [String], text: String) -> GeoFeature? {
        let parent = path.last ?? ""
        switch name {
        case "time" where Self.vertices.contains(parent): vertex?.time = Timestamp(xmlText: text)
        case "name" where Self.features.contains(parent): feature.name = text.trimmingWhitespace
        case "desc" where Self.features.contains(parent): feature.properties["description"] = text.trimmingWhitespace
        case "wpt": if let vertex = vertex.take() { feature.points = [vertex] }
        case "rtept", "trkpt": if let vertex = vertex.take() { line.append(vertex) }
        case "trkseg", "rte", "trk":
            if !line.isEmpty { feature.lines.append(line) }
            line = []
        default: break
        }
        return Self.features.contains(name) ? feature : nil
    }
}
