/// A GeoJSON Point (RFC 7946).
public struct Point: Codable, Hashable, Sendable {
    private var type = "Point"
    /// Longitude, then latitude.
    public let coordinates: [Double]

    public init(_ position: Coordinate) { coordinates = [position.longitude, position.latitude] }

    public var position: Coordinate? {
        coordinates.count >= 2 ? Coordinate(latitude: coordinates[1], longitude: coordinates[0]) : nil
    }
}

/// A GeoJSON Feature with an id. Its properties can be read as if they were its own: `report.title`.
@dynamicMemberLookup
public struct Feature<Properties: Codable & Hashable & Sendable>: Codable, Hashable, Sendable, Identifiable {
    public typealias ID = Identifier<Properties>

    private var type = "Feature"
    public let id: ID
    @Nullable public var geometry: Point?
    public var properties: Properties

    package init(id: ID, position: Coordinate?, properties: Properties) {
        self.id = id
        self.properties = properties
        geometry = position.map(Point.init)
    }

    public var position: Coordinate? { geometry?.position }

    public subscript<Value>(dynamicMember path: KeyPath<Properties, Value>) -> Value { properties[keyPath: path] }
}

/// A GeoJSON Feature that only marks something on a map, and so has no id.
public struct Marker<Properties: Codable & Hashable & Sendable>: Codable, Hashable, Sendable {
    private var type = "Feature"
    public let geometry: Point
    public let properties: Properties

    package init(at position: Coordinate, properties: Properties) {
        geometry = Point(position)
        self.properties = properties
    }
}

public struct FeatureCollection<Item: Codable & Hashable & Sendable>: Codable, Hashable, Sendable {
    private var type = "FeatureCollection"
    public let features: [Item]
    /// Pass it as `cursor` for the next page. Nil at the end.
    @Nullable public var nextCursor: String?

    package init(_ features: [Item], nextCursor: String? = nil) {
        self.features = features
        self.nextCursor = nextCursor
    }

    private enum CodingKeys: String, CodingKey {
        case type, features
        case nextCursor = "next_cursor"
    }
}
