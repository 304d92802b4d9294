import TrigpointCore

/// One place, track or parcel in a geodata file.
public struct GeoFeature: Hashable, Sendable {
    public struct Vertex: Hashable, Sendable {
        public let position: Coordinate
        public var time: Timestamp?
    }

    /// The most positions in one feature, which keeps it well within memory.
    public static let maxVertices = 2_000_000

    public var id: String?
    public var name: String?
    public var properties: [String: String] = [:]
    public var points: [Vertex] = []
    public var lines: [[Vertex]] = []
    /// The polygons, each an outer ring followed by its holes.
    public var polygons: [[Ring]] = []

    /// Why the feature could not be read, worded to follow its name. Only a lenient reader returns such features.
    public var fault: String?

    public var outline: Outline? { Outline(polygons: polygons) }
}
