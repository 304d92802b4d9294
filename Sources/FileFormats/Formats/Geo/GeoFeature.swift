import TrigpointCore

/// One place, track or parcel in a geodata file.
public struct GeoFeature: Hashable, Sendable {
    public struct Vertex: Hashable, Sendable {
        public let position: Coordinate
        public var time: Timestamp?
    }

    /// The limits for one feature. Readers count as they go, so a larger one is refused before it fills memory.
    public struct Limits: Sendable {
        /// For a server, where one feature then takes at most about 80 MB.
        public static let shared = Limits(positions: 250_000, bytes: 16_000_000)
        /// For a command that reads its user's own files, such as weeks of a track.
        public static let local = Limits(positions: 2_000_000, bytes: 50_000_000)

        /// The most names and texts, each of which costs much more than its bytes.
        static let texts = 100_000

        let positions: Int
        let bytes: Int

        var tooManyPositions: GeoParseError { GeoParseError("has more than \(positions) positions in one feature") }
        var tooLarge: GeoParseError { GeoParseError("has more than \(bytes / 1_000_000) MB in one feature") }
    }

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
