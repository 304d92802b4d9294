import TrigpointCore

/// What a Web Map Service of version 1.1.1 or 1.3.0 offers.
public struct WMSCapabilities: Sendable {
    public struct Layer: Sendable {
        public let name: String
        /// The layer's name for Web Mercator, or nil if it is not offered in that projection.
        public let webMercator: String?
        public let bounds: BoundingBox?
    }

    public let version: String
    /// The media types of its maps.
    public let formats: [String]
    public let layers: [Layer]

    public init(_ document: [UInt8]) throws(FormatError) {
        let root = try XMLTree.capabilities(
            in: document, of: "WMS", roots: ["WMS_Capabilities", "WMT_MS_Capabilities"])
        version = root.name == "WMS_Capabilities" ? "1.3.0" : "1.1.1"
        formats = root.all("Capability", "Request", "GetMap", "Format").map(\.text)
        let nothing = Layer(name: "", webMercator: nil, bounds: nil)
        layers = root.all("Capability", "Layer").flatMap { Self.layers(in: $0, below: nothing) }
    }

    /// A layer inherits its parent's projections and bounds. One without a name only groups others.
    private static func layers(in element: XMLTree, below parent: Layer) -> [Layer] {
        let systems = (element.all("CRS") + element.all("SRS")).flatMap { $0.text.uppercased().split(separator: " ") }
        let layer = Layer(
            name: element["Name"] ?? "",
            webMercator: webMercatorCodes.map { "EPSG:\($0)" }.first { systems.contains($0[...]) }
                ?? parent.webMercator,
            bounds: bounds(of: element) ?? parent.bounds)
        return (layer.name.isEmpty ? [] : [layer]) + element.all("Layer").flatMap { layers(in: $0, below: layer) }
    }

    private static func bounds(of element: XMLTree) -> BoundingBox? {
        if let box = element.all("EX_GeographicBoundingBox").first {
            let edges = ["westBoundLongitude", "southBoundLatitude", "eastBoundLongitude", "northBoundLatitude"]
            return BoundingBox(edges: edges.flatMap(box.numbers))
        }
        let attributes = element.all("LatLonBoundingBox").first?.attributes ?? [:]
        return BoundingBox(edges: ["minx", "miny", "maxx", "maxy"].compactMap { attributes[$0].flatMap(Double.init) })
    }
}

extension BoundingBox {
    /// Creates a box from its west, south, east and north.
    init?(edges: [Double]) {
        guard edges.count == 4 else { return nil }
        self.init(west: edges[0], south: edges[1], east: edges[2], north: edges[3])
    }
}
