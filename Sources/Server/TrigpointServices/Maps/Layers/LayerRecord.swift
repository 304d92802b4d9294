import Cryptography
import Database
import Foundation
import TrigpointAPI
import TrigpointCommon

/// An admin's layer, with what is needed to get its tiles.
struct LayerRecord: Sendable {
    var details: LayerSource
    var projectKey: ProjectKey?
    /// What the admin typed. It may hold a key. Empty for a file.
    var address = ""
    /// The address of a tile, with placeholders for `url(of:)`.
    var template = ""
    /// What a WMTS calls each zoom level.
    var matrices: [Int: String] = [:]
    var minZoom = 0
    var bounds: BoundingBox?
    /// The hash of a file's tiles.
    var hash: SHA256Digest?

    var id: LayerSource.ID { details.id }
    /// Changes with the source, so that no cache mixes the tiles of two.
    var version: String { String(SHA256Digest(of: "\(id)\(template)").description.prefix(16)) }

    func url(of tile: Tile) -> String {
        let (west, south, east, north) = tile.view.metres
        let values = [
            "{-y}": String(tile.rowFromSouth), "{matrix}": matrices[tile.zoom]?.inQuery ?? "",
            "{bbox}": [west, south, east, north].map { String(format: "%.6f", $0) }.joined(separator: ","),
        ]
        return values.reduce(tile.address(from: template)) { $0.replacingOccurrences(of: $1.key, with: $1.value) }
    }

    func mapLayer(in access: ProjectAccess) -> MapLayer {
        let url = API.layerTile.path.url(access.project, Argument(.layerSource, id)) + "?v=\(version)"
        var layer = MapLayer(id: id.description, name: details.name, url: url, credit: details.credit)
        (layer.minZoom, layer.maxZoom, layer.bbox) = (minZoom, details.maxZoom, bounds?.edges)
        (layer.isOverlay, layer.isImagery, layer.mayStore) = (details.isOverlay, details.isImagery, details.mayStore)
        return layer
    }
}

extension LayerRecord {
    init(row: inout Row) throws {
        details = try LayerSource(id: row["id"], service: row["service"])
        (details.name, details.credit, details.layer) = try (row["name"], row["credit"], row["layer"])
        details.project = try row["slug", as: String?.self] ?? LayerSource.everyProject
        (details.isOverlay, details.isImagery) = try (row["is_overlay"], row["is_imagery"])
        (details.mayStore, details.byteCount) = try (row["may_store"], row["byte_count"])
        (minZoom, details.maxZoom, bounds) = try (row["min_zoom"], row["max_zoom"], row["bbox"])
        (projectKey, hash) = try (row["project_key"], row["sha256"])
        (address, template, matrices) = try (row["address"], row["template"], row.json("matrices"))
        details.host = URLComponents(string: template)?.host
    }
}

extension MapLayer {
    /// Whether the layer can have anything in a tile.
    func covers(_ tile: Tile) -> Bool {
        guard tile.zoom >= minZoom, tile.zoom <= maxZoom else { return false }
        guard let bbox, let box = BoundingBox(west: bbox[0], south: bbox[1], east: bbox[2], north: bbox[3]) else {
            return true
        }
        return tile.view.widened(by: -0.01).bounds.parts.contains(where: box.touches)
    }
}
