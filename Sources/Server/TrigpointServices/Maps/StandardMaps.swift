import Foundation
import TrigpointAPI
import TrigpointCommon

/// The maps that every project has: the built-in one, and those of the server's options.
package struct StandardMaps: Sendable {
    /// Where the tiles of `--tiles` are served.
    package static let archivePath: PathTemplate = "/tiles/\(.tileZoom)/\(.tileColumn)/\(.tileRow)"

    package let builtIn: BuiltInMap
    package let layers: [MapLayer]
    private let archive: TileArchive?

    /// Opens their files. This blocks the thread.
    package init(options: ServerOptions, towns: Gazetteer) throws {
        builtIn = try BuiltInMap(towns: towns)
        archive = try options.tilesFile.map { try TileArchive(path: $0, name: $0) }
        var streets = MapLayer(
            id: "streets", name: "Streets", url: archive == nil ? options.tileURL : Self.archivePath.pattern,
            credit: options.tileAttribution ?? archive?.credit ?? "© OpenStreetMap contributors")
        if let zooms = archive?.zooms { (streets.minZoom, streets.maxZoom) = (zooms.lowerBound, zooms.upperBound) }
        (streets.mayStore, streets.isOpenStreetMap) = (archive != nil, streets.url.isOnOpenStreetMap)
        var satellite = MapLayer(
            id: "satellite", name: "Satellite", url: options.imageryURL ?? "", credit: options.imageryAttribution ?? "")
        satellite.isImagery = true
        layers = [streets, satellite].filter { !$0.url.isEmpty }
    }

    /// Returns a tile of `--tiles`, or nil if there is none.
    package func archivedPicture(of tile: Tile) async throws -> TilePicture? { try await archive?.picture(of: tile) }
}

extension ServerOptions {
    /// The other servers from which browsers load tiles, as a Content Security Policy lists them.
    package var tileHosts: String {
        [tilesFile == nil ? tileURL : "", imageryURL ?? ""]
            .compactMap { $0.prefixMatch(of: /https?:\/\/[^\/\s;]+/)?.output.replacing("{s}", with: "*") }
            .joined(separator: " ")
    }
}

extension String {
    /// Whether this address is on one of OpenStreetMap's own servers.
    var isOnOpenStreetMap: Bool {
        lowercased().prefixMatch(of: /https?:\/\/([^\/?]*[.@])?(openstreetmap|osm)\.org\.?([:\/?]|$)/) != nil
    }
}
