/// A GeoJSON MultiPolygon (RFC 7946). A Polygon is read as one with a single part.
public struct MultiPolygon: Codable, Hashable, Sendable {
    private var type = "MultiPolygon"
    /// Polygons of rings of positions, each a longitude and a latitude.
    public let coordinates: [[[[Double]]]]

    /// An outline that has been left out.
    package static let omitted = MultiPolygon()

    private init() { coordinates = [] }

    public init(_ outline: Outline) {
        coordinates = outline.polygons.map { $0.map { $0.points.map { [$0.longitude, $0.latitude] } } }
    }

    public init(from decoder: any Decoder) throws {
        let values = try decoder.container(keyedBy: CodingKeys.self)
        coordinates =
            try values.decode(String.self, forKey: .type) == "Polygon"
            ? [values.decode([[[Double]]].self, forKey: .coordinates)]
            : values.decode([[[[Double]]]].self, forKey: .coordinates)
    }

    package var cornerCount: Int { coordinates.joined().reduce(0) { $0 + $1.count } }

    /// The shape, or nil if a position is out of range or a ring has fewer than three corners.
    public var outline: Outline? {
        let polygons = coordinates.map { rings in
            rings.compactMap { pairs in
                let corners = pairs.compactMap { $0.count >= 2 ? Coordinate(latitude: $0[1], longitude: $0[0]) : nil }
                return corners.count == pairs.count ? Ring(corners) : nil
            }
        }
        return polygons.map(\.count) == coordinates.map(\.count) ? Outline(polygons: polygons) : nil
    }
}
