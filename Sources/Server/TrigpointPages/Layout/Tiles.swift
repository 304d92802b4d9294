import HTML
import TrigpointAPI
import TrigpointRoutes
import TrigpointServices

/// Where browsers get map tiles.
package struct Tiles: Sendable {
    /// For a page's body, where the map's script reads them.
    let attributes: [Attribute]
    /// For a content security policy. Empty when there are no tiles, or they are this server's own.
    let host: String

    package let archive: TileArchive?

    /// Blocks.
    init(options: ServerOptions) throws {
        archive = try options.tilesFile.map(TileArchive.init)
        let url = archive == nil ? options.tileURL : TileArchive.path.pattern
        attributes = [
            .data("tiles", url), .data("tile-credit", options.tileAttribution ?? archive?.credit),
            .data("tile-zooms", archive.map { "\($0.zooms.lowerBound),\($0.zooms.upperBound)" }),
            .data("imagery", options.imageryURL), .data("imagery-credit", options.imageryAttribution),
        ]
        host = [url, options.imageryURL ?? ""]
            .compactMap { $0.prefixMatch(of: /https?:\/\/[^\/\s;]+/)?.output.replacing("{s}", with: "*") }
            .joined(separator: " ")
    }
}
