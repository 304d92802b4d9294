import HTTPServer
import TrigpointAPI
import TrigpointServices

extension Routes {
    mutating func addTiles(_ archive: TileArchive?) {
        addPage(.get, TileArchive.path) { context in
            guard
                let tile = try await archive?.tile(
                    zoom: context.path(.tileZoom), column: context.path(.tileColumn), row: context.path(.tileRow))
            else { return Response(status: 404) }
            return Response(
                headers: ["Content-Type": tile.mediaType, "Cache-Control": "public, max-age=86400"],
                body: .data(tile.bytes))
        }
    }
}

extension Parameter<Int> {
    fileprivate static let tileZoom = Self("z", "A tile's zoom level.")
    fileprivate static let tileColumn = Self("x", "Its column.")
    fileprivate static let tileRow = Self("y", "Its row.")
}

extension TileArchive {
    package static let path: PathTemplate = "/tiles/\(.tileZoom)/\(.tileColumn)/\(.tileRow)"

}
