import TrigpointCore

/// One thing in a file of places, tracks or parcels.
public struct GeoFeature: Hashable, Sendable {
    public struct Vertex: Hashable, Sendable {
        public let position: Coordinate
        public var time: Timestamp?
    }

    /// So many positions fit in memory with ease.
    public static let maxVertices = 2_000_000

    public var id: String?
    public var name: String?
    public var properties: [String: String] = [:]
    public var points: [Vertex] = []
    public var lines: [[Vertex]] = []
    /// Each is an outer ring and its holes.
    public var polygons: [[Ring]] = []

    /// Why nothing else is known of it, worded to follow its name. Only a lenient reader gives such features.
    public var fault: String?

    public var outline: Outline? { Outline(polygons: polygons) }
}
