import Synchronization
import SystemSupport
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// Gets the tiles of admins' layers: from their files, the cache or their services.
final class TileSources: Sendable {
    private typealias OpenFile = (archive: TileArchive, file: LocalFile)

    private static let maxOpenFiles = 32

    let services: MapServices
    private let store: Store
    private let cache: TileCache
    /// With a bucket, each is a copy on this server's disk.
    private let openFiles = Mutex<[LayerSource.ID: Task<OpenFile, any Error>]>([:])

    init(store: Store, options: ServerOptions) {
        self.store = store
        services = MapServices(timeout: options.tileTimeout, log: Log(options: options))
        cache = TileCache(folder: store.folder.tileCache, maxBytes: options.tileCacheBytes)
    }

    /// Returns a tile, or nil if the layer has none there.
    func picture(of tile: Tile, from record: LayerRecord) async throws -> TilePicture? {
        guard record.hash == nil else { return try await archive(of: record.id).picture(of: tile) }
        guard record.details.mayStore else { return try await services.picture(of: tile, from: record) }
        let cached = await cache.picture(of: tile, version: record.version)
        if let cached, cached.isFresh { return cached.picture }
        do {
            let picture = try await services.picture(of: tile, from: record)
            if let picture { await cache.keep(picture, of: tile, version: record.version) }
            return picture
        } catch {
            guard let cached else { throw error }
            return cached.picture
        }
    }

    /// Returns a tile from the source itself, or throws a `SourceFailure`.
    func freshPicture(of tile: Tile, from record: LayerRecord) async throws -> TilePicture? {
        record.hash == nil
            ? try await services.testPicture(of: tile, from: record) : try await picture(of: tile, from: record)
    }

    /// Drops the copies of layers that are gone, have changed or may no longer be stored.
    func forgetUnwanted() async throws {
        let records = try await store.read { try $0.layers.list() }
        openFiles.withLock { files in files = files.filter { id, _ in records.contains { $0.id == id } } }
        services.closeIdleLines()
        try await cache.removeAll(exceptVersions: Set(records.filter(\.details.mayStore).map(\.version)))
    }

    private func archive(of id: LayerSource.ID) async throws -> TileArchive {
        let opening = openFiles.withLock { files in
            if let opening = files[id] { return opening }
            if files.count >= Self.maxOpenFiles, let other = files.keys.randomElement() { files[other] = nil }
            let opening = Task.detached { [store] () -> OpenFile in
                let file = try await store.files.fetch(.mapLayer(id))
                return (try await onDiskThread { try TileArchive(path: file.path, name: "the layer \(id)") }, file)
            }
            files[id] = opening
            return opening
        }
        do { return try await opening.value.archive } catch {
            openFiles.withLock { $0[id] = nil }
            throw error
        }
    }
}
