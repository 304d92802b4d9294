/// A base map or an overlay, with what a map needs to show it.
public struct MapLayer: Codable, Hashable, Sendable, Identifiable {
    /// The id of a `LayerSource`, or `streets` or `satellite` for the layers of the server's options.
    public var id: String
    public var name: String
    /// The tiles' address, with `{z}`, `{x}` and `{y}`.
    public var url: String
    /// Plain text that a map must show.
    public var credit: String
    public var minZoom = 0
    /// The deepest zoom level that has tiles. A map enlarges those when it goes deeper.
    public var maxZoom = 19
    /// West, south, east and north of what it covers, where that is known.
    public var bbox: [Double]?
    public var isOverlay = false
    /// Whether it is a photograph, whose colours a dark map must keep.
    public var isImagery = false
    /// Whether its terms allow copies of its tiles: in the server's cache, on phones and in PDFs.
    public var mayStore = false
    /// Whether it comes from OpenStreetMap's own servers, which forbid fetching tiles in advance.
    public var isOpenStreetMap = false

    package init(id: String, name: String, url: String, credit: String) {
        (self.id, self.name, self.url, self.credit) = (id, name, url, credit)
    }

    private enum CodingKeys: String, CodingKey {
        case id, name, url, credit, bbox
        case minZoom = "min_zoom"
        case maxZoom = "max_zoom"
        case isOverlay = "is_overlay"
        case isImagery = "is_imagery"
        case mayStore = "may_store"
        case isOpenStreetMap = "is_openstreetmap"
    }
}

/// The layers that a project's maps show. The first base map is the usual one, and later overlays lie on top,
/// except that files lie below services.
public struct LayerChoice: Codable, Hashable, Sendable {
    public var layers: [LayerSource.ID]

    public init(layers: [LayerSource.ID]) { self.layers = layers }
}

/// The tiles that a phone stores to show a map with no signal.
public struct OfflineMap: Codable, Hashable, Sendable {
    /// Addresses on this server, with the widest views first.
    public var tiles: [String]

    package init(tiles: [String]) { self.tiles = tiles }
}
