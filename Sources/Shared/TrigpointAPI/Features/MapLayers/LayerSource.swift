/// A map service or a file that an admin has added. Its address is never given out, because it may hold a key.
public struct LayerSource: Codable, Hashable, Sendable, Identifiable {
    public typealias ID = Identifier<LayerSource>
    public typealias Service = Keyword<LayerSource>

    /// The value of `project` for a layer that the owners of every project can choose.
    public static let everyProject = "*"

    public var id: ID
    public var name = ""
    public var service: Service
    /// The host of a service.
    public var host: String?
    /// The layer's name in a WMS or WMTS.
    public var layer: String?
    public var credit = ""
    /// The slug of the only project that can show it, or `*`.
    public var project = everyProject
    public var maxZoom = 19
    public var isOverlay = false
    public var isImagery = true
    public var mayStore = false
    /// The size of a file's tiles.
    public var byteCount: Int?

    package init(id: ID, service: Service) { (self.id, self.service) = (id, service) }

    private enum CodingKeys: String, CodingKey {
        case id, name, service, host, layer, credit, project
        case maxZoom = "max_zoom"
        case isOverlay = "is_overlay"
        case isImagery = "is_imagery"
        case mayStore = "may_store"
        case byteCount = "byte_count"
    }
}

extension LayerSource.Service {
    public static let xyz: Self = "xyz"
    public static let wms: Self = "wms"
    public static let wmts: Self = "wmts"
    public static let file: Self = "file"
}

/// A new layer, which needs a name, a service, an address and a credit, or a change to one. Omitted values stay.
public struct LayerEdit: Codable, Hashable, Sendable {
    public var name: String?
    /// `xyz`, `wms` or `wmts`.
    public var service: LayerSource.Service?
    /// For XYZ, the tiles' address with `{z}`, `{x}` and `{y}`. Otherwise that of the service or of its capabilities.
    public var address: String?
    public var layer: String?
    public var credit: String?
    public var project: String?
    public var maxZoom: Int?
    public var isOverlay: Bool?
    public var isImagery: Bool?
    public var mayStore: Bool?

    public init() {}

    private enum CodingKeys: String, CodingKey {
        case name, service, address, layer, credit, project
        case maxZoom = "max_zoom"
        case isOverlay = "is_overlay"
        case isImagery = "is_imagery"
        case mayStore = "may_store"
    }
}

/// What came of asking a layer's source for one tile.
public struct LayerTest: Codable, Hashable, Sendable {
    public var message: String
    /// The tile as a `data:` URL. It is missing if the test failed.
    public var picture: String?

    package init(message: String, picture: String? = nil) { (self.message, self.picture) = (message, picture) }
}
