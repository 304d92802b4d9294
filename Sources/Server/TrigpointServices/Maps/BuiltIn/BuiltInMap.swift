import Database
import Drawing
import Synchronization
import SystemSupport
import TrigpointAPI
import TrigpointCommon

/// The map that needs no network. Its tiles are drawn on demand, from shapes that `scripts/build-base-map` prepares.
package final class BuiltInMap: Sendable {
    package static let credit = "Natural Earth, GeoNames"
    static let tileURL = API.builtInTile.path.pattern.replacing("{file}", with: "{y}.png")
    /// Deeper tiles show nothing that enlarging these does not.
    static let deepestNeededZoom = 15
    private static let maxKeptTiles = 400

    private final class Easel {
        /// One bitmap for all tiles, because each new one loads its fonts again.
        lazy var bitmap = Bitmap(width: Tile.side, height: Tile.side)
    }

    private let shapes: DatabaseFile?
    private let towns: Gazetteer
    private let easel = BlockingPool(label: "map", resources: [Easel()])
    private let kept = Mutex<[Tile: TilePicture]>([:])

    /// Where the shapes are installed. Nil if they are missing.
    package static var path: String? { installedFolder("map/natural-earth.sqlite")?.path }

    /// Opens the shapes. This blocks the thread.
    init(towns: Gazetteer) throws {
        self.towns = towns
        shapes = try Self.path.map { try DatabaseFile(path: $0) { _ in } }
    }

    func scene(in view: MapView) async throws -> BuiltInScene {
        guard let shapes else { throw Problem.notFound("The built-in map is not installed.") }
        return try await shapes.read { [towns] in try BuiltInScene(view, shapes: $0, towns: towns) }
    }

    package func picture(of tile: Tile) async throws -> TilePicture {
        if let picture = kept.withLock({ $0[tile] }) { return picture }
        let scene = try await scene(in: tile.view)
        let picture = try await easel.run { easel in
            scene.draw(on: easel.bitmap, x: 0, y: 0, textSize: 11)
            return TilePicture(png: try easel.bitmap.png())
        }
        kept.withLock { kept in
            // The widest views are the slowest to draw, and the most often asked for.
            if kept.count >= Self.maxKeptTiles { kept = kept.filter { $0.key.zoom <= 3 } }
            kept[tile] = picture
        }
        return picture
    }
}
