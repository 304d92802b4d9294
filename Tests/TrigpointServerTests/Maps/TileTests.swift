import Foundation
import TestRandom
import Testing
import TrigpointAPI

@testable import TrigpointServices

struct TileTests {
    @Test func aPositionLiesInItsTileAndInEveryBlockAroundIt() throws {
        var random = SeededRandom(seed: 25)
        for _ in 0..<2000 {
            let position = try #require(
                Coordinate(
                    latitude: .random(in: -85...85, using: &random), longitude: .random(in: -180...180, using: &random))
            )
            let tile = Tile(at: position, zoom: .random(in: 0...22, using: &random))
            let (x, y) = tile.view.spot(position)
            #expect(tile.view.bounds.contains(position) && (0...256).contains(x) && (0...256).contains(y))
            let block = TileBlock(around: try #require(BoundingBox(around: [position])), zoom: tile.zoom, margin: 0.9)
            #expect(block.tiles.contains { $0.tile == tile } && block.count <= 9)
        }
    }

    @Test func aBlockCrossesTheAntimeridian() throws {
        let block = TileBlock(around: try #require(BoundingBox(west: 179, south: 1, east: -179, north: 2)), zoom: 4)
        #expect(block.tiles.map { [$0.tile.column, $0.tile.row] } == [[15, 7], [0, 7]])
    }

    @Test(arguments: [
        ("https://tile.openstreetmap.org/{z}/{x}/{y}.png", true), ("http://{s}.tile.OSM.org:80/{z}", true),
        ("https://notopenstreetmap.org/{z}", false), ("https://tiles.example/openstreetmap.org/{z}", false),
    ])
    func openStreetMapsServersAreKnown(address: String, isTheirs: Bool) {
        #expect(address.isOnOpenStreetMap == isTheirs)
    }

    @Test func theCacheStaysWithinItsSizeAndKeepsWhatIsUsed() async throws {
        let folder = FileManager.default.temporaryDirectory.appending(path: "tiles-\(UUID())").path
        defer { try? FileManager.default.removeItem(atPath: folder) }
        let cache = TileCache(folder: folder, maxBytes: 100_000)
        let picture = try #require(TilePicture(Data([0xFF, 0xD8, 0xFF] + [UInt8](repeating: 0, count: 8000))))
        let tiles = (0..<60).compactMap { Tile(zoom: 10, column: $0, row: 0) }
        for tile in tiles {
            await cache.keep(picture, of: tile, version: "a")
            #expect(await cache.picture(of: tiles[0], version: "a")?.picture == picture)
        }
        let files = try FileManager.default.subpathsOfDirectory(atPath: folder).filter { $0.contains("/") }
        #expect((6...12).contains(files.count))
        #expect(await cache.picture(of: tiles[1], version: "a") == nil)
        #expect(await cache.picture(of: tiles[0], version: "b") == nil)

        try await cache.removeAll(exceptVersions: ["b"])
        #expect(await cache.picture(of: tiles[0], version: "a") == nil)
    }
}
