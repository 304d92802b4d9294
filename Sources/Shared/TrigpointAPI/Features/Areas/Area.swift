/// A named piece of land, such as a parcel, as a GeoJSON Feature.
public struct Area: Codable, Hashable, Sendable, Identifiable {
    public typealias ID = Identifier<Area>

    private var type = "Feature"
    public let id: ID
    public let geometry: MultiPolygon
    public var properties: AreaProperties

    package init(id: ID, geometry: MultiPolygon, properties: AreaProperties) {
        self.id = id
        self.geometry = geometry
        self.properties = properties
    }

    public var name: String { properties.name }
}

public struct AreaProperties: Codable, Hashable, Sendable {
    public var name: String
    /// The area in square metres on the ellipsoid, excluding holes.
    public var areaM2: Double
    /// The attributes from the file that the area was imported from. Only reviewers get them.
    public var attributes: [String: String]

    package init(name: String, areaM2: Double, attributes: [String: String]) {
        self.name = name
        self.areaM2 = areaM2
        self.attributes = attributes
    }

    private enum CodingKeys: String, CodingKey {
        case name, attributes
        case areaM2 = "area_m2"
    }
}

public struct AreaDraft: Codable, Hashable, Sendable {
    public var name: String
    public var geometry: MultiPolygon

    public init(name: String, geometry: MultiPolygon) {
        self.name = name
        self.geometry = geometry
    }
}

public struct AreaEdit: Codable, Hashable, Sendable {
    public var name: String

    public init(name: String) {
        self.name = name
    }
}
