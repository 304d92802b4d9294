import Database
import Foundation
import TrigpointAPI
import TrigpointCommon

/// A raster map in an MBTiles file.
struct TileArchive: Sendable {
    struct Unusable: Error, CustomStringConvertible {
        let description: String
    }

    let zooms: ClosedRange<Int>
    /// The map's attribution, as plain text.
    let credit: String
    private let file: DatabaseFile

    /// Opens and checks the file. This blocks the thread.
    ///
    /// - Parameter name: What errors call the file.
    init(path: String, name: String) throws {
        var (zooms, credit) = (0...0, "")
        do {
            file = try DatabaseFile(path: path) { db in
                guard let sample = try db.rows("SELECT tile_data FROM tiles LIMIT 1", { try $0.nextBytes() }).first
                else {
                    throw Unusable(description: "\(name) holds no tiles")
                }
                guard TilePicture(sample) != nil else {
                    throw Unusable(
                        description: "\(name) holds vector tiles, but only PNG, JPEG and WebP ones can be shown")
                }
                let ends = try ["MIN", "MAX" as SQL].map { try db.value("SELECT \($0)(zoom_level) FROM tiles") ?? 0 }
                zooms = (min(ends[0], ends[1])...ends[1]).clamped(to: Tile.zooms)
                credit = (try? db.value("SELECT value FROM metadata WHERE name = 'attribution'")) ?? ""
            }
        } catch is DatabaseError {
            throw Unusable(description: "\(name) cannot be read as an MBTiles file")
        }
        self.zooms = zooms
        self.credit = credit.replacing(/<[^>]*>/, with: "").replacing("&copy;", with: "©").replacing("&amp;", with: "&")
            .asLine(maxLength: 200)
    }

    /// Returns a tile, or nil if there is none.
    func picture(of tile: Tile) async throws -> TilePicture? {
        let isTile: SQL =
            "zoom_level = \(tile.zoom) AND tile_column = \(tile.column) AND tile_row = \(tile.rowFromSouth)"
        return try await file.read { db in
            try db.rows("SELECT tile_data FROM tiles WHERE \(isTile)") { try? $0.nextBytes() }.first?.flatMap(
                TilePicture.init)
        }
    }

    /// Returns the box around the tiles, because a file's own statement of it is often missing or wrong.
    func bounds() async throws -> BoundingBox? {
        let boxes = try await file.read { db in
            try db.rows(
                """
                SELECT zoom_level, MIN(tile_column) AS west, MIN(tile_row) AS south, MAX(tile_column) AS east,
                    MAX(tile_row) AS north
                FROM tiles GROUP BY zoom_level ORDER BY zoom_level
                """
            ) { row -> BoundingBox? in
                let zoom: Int = try row["zoom_level"]
                guard let first = try Self.bounds(zoom, row["west"], row["south"]),
                    let last = try Self.bounds(zoom, row["east"], row["north"])
                else { return nil }
                return BoundingBox(west: first.west, south: first.south, east: last.east, north: last.north)
            }
        }.compactMap(\.self)
        // Wide views round a small survey up. But a map may also have its detail for only a part of what it covers.
        return zip(boxes, boxes.dropFirst()).first { Self.width(of: $1) < Self.width(of: $0) / 4 }?.0 ?? boxes.last
    }

    private static func bounds(_ zoom: Int, _ column: Int, _ rowFromSouth: Int) -> BoundingBox? {
        Tile(zoom: zoom, column: column, row: rowFromSouth)
            .flatMap { Tile(zoom: zoom, column: column, row: $0.rowFromSouth) }?.view.widened(by: -0.01).bounds
    }

    private static func width(of box: BoundingBox) -> Double { box.east - box.west }
}
