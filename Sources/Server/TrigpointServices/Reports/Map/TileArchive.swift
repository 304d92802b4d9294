import Database
import Foundation
import TrigpointCommon

/// A raster base map in an MBTiles file, whose tiles this server serves to browsers.
package struct TileArchive: Sendable {
    struct Unusable: Error, CustomStringConvertible {
        let description: String
    }

    package let zooms: ClosedRange<Int>
    /// The map's attribution, as plain text.
    package let credit: String
    private let file: DatabaseFile

    /// Opens and checks the file. This blocks the thread.
    package init(path: String) throws {
        var (zooms, credit) = (0...0, "")
        do {
            file = try DatabaseFile(path: path) { db in
                guard let sample = try db.rows("SELECT tile_data FROM tiles LIMIT 1", { try $0.nextBytes() }).first
                else {
                    throw Unusable(description: "\(path) holds no tiles")
                }
                guard Self.mediaType(of: sample) != nil else {
                    throw Unusable(
                        description: "\(path) holds vector tiles, but only PNG, JPEG and WebP ones can be shown")
                }
                let ends = try ["MIN", "MAX" as SQL].map { try db.value("SELECT \($0)(zoom_level) FROM tiles") ?? 0 }
                zooms = min(ends[0], ends[1])...ends[1]
                credit = (try? db.value("SELECT value FROM metadata WHERE name = 'attribution'")) ?? ""
            }
        } catch is DatabaseError {
            throw Unusable(description: "\(path) cannot be read as an MBTiles file")
        }
        self.zooms = zooms
        self.credit = credit.replacing(/<[^>]*>/, with: "").replacing("&copy;", with: "©").replacing("&amp;", with: "&")
            .asLine(maxLength: 200)
    }

    /// Returns a tile, or nil if there is none. `row` counts from the north, as in web maps. MBTiles counts from the
    /// south.
    package func tile(zoom: Int, column: Int, row: Int) async throws -> (bytes: Data, mediaType: String)? {
        guard (0...30).contains(zoom), (0..<1 << zoom).contains(row) else { return nil }
        let tile = try await file.read { db in
            try db.rows(
                "SELECT tile_data FROM tiles WHERE zoom_level = \(zoom) AND tile_column = \(column) AND tile_row = \((1 << zoom) - 1 - row)"
            ) { try? $0.nextBytes() }.first ?? nil
        }
        guard let tile, let mediaType = Self.mediaType(of: tile) else { return nil }
        return (tile, mediaType)
    }

    private static func mediaType(of tile: Data) -> String? {
        let signatures: [(String, [UInt8])] = [
            ("png", [0x89, 0x50]), ("jpeg", [0xFF, 0xD8]), ("webp", Array("RIFF".utf8)),
        ]
        return signatures.first { tile.starts(with: $0.1) }.map { "image/\($0.0)" }
    }
}
