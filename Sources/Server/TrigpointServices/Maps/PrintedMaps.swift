import Drawing
import Foundation
import Imaging
import SystemSupport
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// What lies behind the marks of a map in a PDF.
package struct MapBackground: Sendable {
    package enum Content: Sendable {
        case builtIn(BuiltInScene)
        case picture(JPEG)
    }

    /// Nil if not even the built-in map is installed.
    package let content: Content?
    /// The credits, and the names of any layers that could not be loaded.
    package let note: String
}

/// Makes the backgrounds of the maps in PDFs.
package struct PrintedMaps: Sendable {
    let store: Store
    let layers: ProjectLayers
    let workers: ImagingWorkers

    /// Starts on one document, with the project's first base map and its overlays, of those that may be stored.
    ///
    /// - Parameter includingPrivate: Whether to show a private project's own files. A PDF is made to be passed on.
    package func backgrounds(in access: ProjectAccess, includingPrivate: Bool) async throws -> MapBackgrounds {
        let (storable, chosen) = try await store.read { db in
            try (layers.storable(in: access, db), db.layers.chosen(in: access).map(\.details))
        }
        let all = storable.filter { includingPrivate || access.project.isPublic || !$0.isOwnFile }
        return MapBackgrounds(
            maps: self, layers: all.filter { !$0.layer.isOverlay }.prefix(1) + all.filter(\.layer.isOverlay),
            failed: chosen.filter { !$0.mayStore && $0.byteCount == nil }.map { "\($0.name) (online only)" })
    }
}

/// The backgrounds of one document. A layer that fails is not tried again, so that it delays only one page.
package struct MapBackgrounds: Sendable {
    /// The fewest pixels for each point of the page.
    private static let minDensity = 1.25
    /// How many zoom levels a layer's closest tiles are enlarged by, at most.
    private static let maxEnlargement = 6

    fileprivate let maps: PrintedMaps
    fileprivate var layers: [ProjectLayers.Storable]
    fileprivate var failed: [String]

    package mutating func background(of view: MapView?) async throws -> MapBackground? {
        guard let view else { return nil }
        let zoom = min(max(Int((view.zoom + log2(Self.minDensity)).rounded(.up)), 0), Tile.closestZoom)
        let (builtIn, scratch) = (maps.layers.standard.builtIn, try await ScratchFolder(in: maps.store.folder))
        var (pieces, credits) = ([Mosaic.Piece](), [String]())
        for source in layers where zoom - source.layer.maxZoom <= Self.maxEnlargement {
            do {
                let own = try await Self.pieces(of: view, at: zoom, upTo: source.layer.maxZoom, in: scratch) {
                    source.layer.covers($0) ? try await source.picture($0) : nil
                }
                pieces += own
                if !own.isEmpty, !source.layer.credit.isEmpty { credits.append(source.layer.credit) }
            } catch is Problem {
                layers.removeAll { $0.layer.id == source.layer.id }
                failed.append(source.layer.name)
            }
        }
        if !pieces.isEmpty {
            let ground = try? await Self.pieces(of: view, at: zoom, upTo: BuiltInMap.deepestNeededZoom, in: scratch) {
                try await builtIn.picture(of: $0)
            }
            if let picture = try await join((ground ?? []) + pieces, of: view, at: zoom, in: scratch) {
                return MapBackground(content: .picture(picture), note: note(credits + [BuiltInMap.credit]))
            }
            (failed, layers) = (failed + layers.map(\.layer.name), [])
        }
        return MapBackground(
            content: (try? await builtIn.scene(in: view)).map(MapBackground.Content.builtIn),
            note: note(["\(BuiltInMap.credit). Coasts are approximate"]))
    }

    private func note(_ credits: [String]) -> String {
        "Map: \(credits.joined(separator: "; "))."
            + (failed.isEmpty ? "" : " Not available: \(failed.joined(separator: "; ")).")
    }

    /// Returns nil if a tile cannot be decoded.
    private func join(_ pieces: [Mosaic.Piece], of view: MapView, at zoom: Int, in scratch: ScratchFolder) async throws
        -> JPEG?
    {
        let density = Double(Tile.side << zoom) / view.worldWidth
        let mosaic = Mosaic(
            width: Int((view.width * density).rounded()), height: Int((view.height * density).rounded()), pieces: pieces
        )
        do { try await maps.workers.join(mosaic, to: scratch.path("map.jpg")) } catch is ImagingError { return nil }
        let file = try await scratch.open("map.jpg")
        return JPEG(try await onDiskThread { try file.read(upTo: file.size()) })
    }

    /// Writes one layer's tiles to files, and returns their places in pixels of `zoom`.
    private static func pieces(
        of view: MapView, at zoom: Int, upTo maxZoom: Int, in scratch: ScratchFolder,
        picture: @escaping @Sendable (Tile) async throws -> TilePicture?
    ) async throws -> [Mosaic.Piece] {
        let block = TileBlock(from: view.northWest, to: view.southEast, zoom: min(zoom, maxZoom))
        let (side, world) = (Tile.side << (zoom - block.zoom), Double(Tile.side << zoom))
        let (left, top) = (Int((view.northWest.x * world).rounded()), Int((view.northWest.y * world).rounded()))
        return try await withThrowingTaskGroup(of: Mosaic.Piece?.self) { group in
            for (tile, column) in block.tiles {
                group.addTask {
                    guard let bytes = try await picture(tile)?.bytes else { return nil }
                    let file = try await scratch.write(UUID().uuidString) { try await $0(Array(bytes)) }
                    return Mosaic.Piece(path: file.path, x: column * side - left, y: tile.row * side - top, side: side)
                }
            }
            return try await group.reduce(into: []) { if let piece = $1 { $0.append(piece) } }
        }
    }
}
