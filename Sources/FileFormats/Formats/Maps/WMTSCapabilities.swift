import Foundation
import TrigpointCore

/// What a Web Map Tile Service offers.
public struct WMTSCapabilities: Sendable {
    /// A tile matrix set that is cut like a web map.
    public struct Grid: Sendable {
        public let name: String
        /// The name of each zoom level's matrix.
        public let matrices: [Int: String]
    }

    public struct Layer: Sendable {
        public let name: String
        public let style: String
        public let formats: [String]
        /// The tiles' address in each format, where the service is RESTful.
        public let templates: [String: String]
        /// The default value of each dimension, such as the time.
        public let dimensions: [String: String]
        /// Nil if the layer is not offered in Web Mercator.
        public let grid: Grid?
        public let bounds: BoundingBox?
    }

    /// The width of Web Mercator's world, and of the pixel by which WMTS states scales, in metres.
    private static let (worldWidth, pixelWidth) = (2 * Double.pi * 6_378_137, 0.00028)

    public let layers: [Layer]
    /// Whether tiles can be asked for by a query.
    public let takesQueries: Bool

    public init(_ document: [UInt8]) throws(FormatError) {
        let root = try XMLTree.capabilities(in: document, of: "WMTS", roots: ["Capabilities"])
        takesQueries = root.all("OperationsMetadata", "Operation").filter { $0.attributes["name"] == "GetTile" }
            .flatMap { $0.all("DCP", "HTTP", "Get") }
            .contains { $0.all("Constraint", "AllowedValues", "Value").allSatisfy { $0.text == "KVP" } }
        let grids = root.all("Contents", "TileMatrixSet").compactMap(Self.grid)
        layers = root.all("Contents", "Layer").map { Self.layer($0, grids: grids) }
    }

    private static func layer(_ element: XMLTree, grids: [Grid]) -> Layer {
        let styles = element.all("Style")
        let style = styles.first { $0.attributes["isDefault"] == "true" } ?? styles.first
        let templates = element.all("ResourceURL").map(\.attributes).filter { $0["resourceType"] == "tile" }
            .map { ($0["format"] ?? "", $0["template"] ?? "") }
        let dimensions = element.all("Dimension").map { ($0["Identifier"] ?? "", $0["Default"] ?? $0["Value"] ?? "") }
        let links = element.all("TileMatrixSetLink")
        let linked = links.lazy.compactMap { link -> Grid? in
            guard let grid = grids.first(where: { $0.name == link["TileMatrixSet"] }) else { return nil }
            let limited = link.all("TileMatrixSetLimits", "TileMatrixLimits", "TileMatrix").map(\.text)
            let matrices = grid.matrices.filter { limited.contains($0.value) }
            return matrices.isEmpty ? grid : Grid(name: grid.name, matrices: matrices)
        }
        return Layer(
            name: element["Identifier"] ?? "", style: style?["Identifier"] ?? "",
            formats: element.all("Format").map(\.text), templates: Dictionary(templates) { first, _ in first },
            dimensions: Dictionary(dimensions) { first, _ in first }, grid: linked.first,
            bounds: element.all("WGS84BoundingBox").first.flatMap {
                BoundingBox(edges: $0.numbers("LowerCorner") + $0.numbers("UpperCorner"))
            })
    }

    private static func grid(_ set: XMLTree) -> Grid? {
        guard let name = set["Identifier"], let code = set["SupportedCRS"]?.split(whereSeparator: ":/".contains).last,
            webMercatorCodes.contains(String(code))
        else { return nil }
        var matrices: [Int: String] = [:]
        for matrix in set.all("TileMatrix") { if let zoom = zoom(of: matrix) { matrices[zoom] = matrix["Identifier"] } }
        return matrices.isEmpty ? nil : Grid(name: name, matrices: matrices)
    }

    /// Returns the zoom level whose tiles are those of the matrix, or nil if it is cut in another way.
    private static func zoom(of matrix: XMLTree) -> Int? {
        let corner = matrix.numbers("TopLeftCorner")
        guard corner.count == 2, abs(corner[0] + worldWidth / 2) < 1, abs(corner[1] - worldWidth / 2) < 1,
            let scale = matrix.numbers("ScaleDenominator").first, let side = matrix.numbers("TileWidth").first,
            matrix.numbers("TileHeight") == [side]
        else { return nil }
        let zoom = log2(worldWidth / (scale * pixelWidth * side))
        return (-0.001...24).contains(zoom) && abs(zoom - zoom.rounded()) < 0.001 ? Int(zoom.rounded()) : nil
    }
}
