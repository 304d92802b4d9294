import HTML
import TrigpointAPI
import TrigpointRoutes
import TrigpointServices

/// Where browsers get map tiles.
package struct Tiles: Sendable {
    /// Attributes for the page's `<body>`, where the map script reads them.
    let attributes: [Attribute]
    /// The tile hosts for the Content Security Policy. Empty if there are no tiles, or this server serves them.
    let host: String

    package let archive: TileArchive?

    /// Opens the tile archive, if one is configured. This blocks the thread.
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
