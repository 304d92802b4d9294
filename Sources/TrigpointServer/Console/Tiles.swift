import HTML

/// Where browsers get map tiles.
struct Tiles: Sendable {
    /// For a page's body, where the map's script reads them.
    let attributes: [Attribute]
    /// For a content security policy. Empty when there are no tiles, or they are this server's own.
    let host: String

    init(options: ServerOptions) {
        attributes = [
            .data("tiles", options.tileURL), .data("tile-credit", options.tileAttribution),
            .data("imagery", options.imageryURL), .data("imagery-credit", options.imageryAttribution),
        ]
        host = [options.tileURL, options.imageryURL ?? ""]
            .compactMap { $0.prefixMatch(of: /https?:\/\/[^\/\s;]+/)?.output.replacing("{s}", with: "*") }
            .joined(separator: " ")
    }
}
