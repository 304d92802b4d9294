import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// Chooses the tiles that a phone stores. It never lists those of a layer whose terms forbid that.
package struct OfflineMaps: Sendable {
    private static let (maxTilesForWork, maxTilesForView) = (20_000, 5000)
    private static let maxPlaces = 300
    /// An area that needs more tiles than this at a zoom level, such as a whole ward, is not stored that closely.
    private static let maxTilesPerPlace = 256
    /// The tiles around a place, which fill a phone's screen.
    private static let margin = 0.9

    let store: Store
    let layers: ProjectLayers

    /// Returns the tiles of a box or, without one, of the caller's open tasks and jobs.
    package func tiles(in box: BoundingBox?, of slug: String, as caller: Caller) async throws -> OfflineMap {
        let user = try caller.signedIn()
        return try await store.read { db in
            let access = try db.projects.find(slug, for: caller)
            var builtIn = MapLayer(id: "", name: "", url: BuiltInMap.tileURL, credit: "")
            builtIn.maxZoom = BuiltInMap.deepestNeededZoom
            let stored = try [builtIn] + layers.storable(in: access, db).map(\.layer)
            let urls =
                try box.map { Self.tiles(of: stored, in: $0) }
                ?? Self.tiles(of: stored, around: places(of: user, in: access, db))
            return OfflineMap(tiles: urls)
        }
    }

    /// Takes whole zoom levels for as long as they fit.
    private static func tiles(of layers: [MapLayer], in box: BoundingBox) -> [String] {
        var urls: [String] = []
        for zoom in 0...Tile.closestZoom {
            let block = TileBlock(around: box, zoom: zoom, margin: 0.25)
            guard block.count <= maxTilesForView else { break }
            let level = Self.urls(of: [block], in: layers)
            guard urls.count + level.count <= maxTilesForView else { break }
            urls += level
        }
        return urls
    }

    private static func tiles(of layers: [MapLayer], around places: [BoundingBox]) -> [String] {
        var urls: [String] = []
        for zoom in 0...Tile.closestZoom where urls.count < maxTilesForWork {
            let blocks = places.map { TileBlock(around: $0, zoom: zoom, margin: margin) }
            urls += Self.urls(
                of: blocks.filter { $0.count <= maxTilesPerPlace }, in: layers, upTo: maxTilesForWork - urls.count)
        }
        return urls
    }

    private static func urls(of blocks: [TileBlock], in layers: [MapLayer], upTo limit: Int = .max) -> [String] {
        var (urls, seen) = ([String](), Set<Tile>())
        for block in blocks where urls.count < limit {
            let tiles = block.tiles.map(\.tile).filter { seen.insert($0).inserted }
            for layer in layers { urls += tiles.filter(layer.covers).map { $0.address(from: layer.url) } }
        }
        return Array(urls.prefix(limit))
    }

    /// The tasks that are due first, which include the stops of rounds, and then the newest jobs.
    private func places(of user: User, in access: ProjectAccess, _ db: Connection) throws -> [BoundingBox] {
        func boxes(_ query: SQL) throws -> [BoundingBox] {
            try db.rows(query) { try $0.box() }.compactMap(\.self)
        }
        guard access.grants(.viewer) else { return [] }
        let tasks = try boxes(
            """
            SELECT COALESCE(west, longitude) AS west, COALESCE(south, latitude) AS south,
                COALESCE(east, longitude) AS east, COALESCE(north, latitude) AS north
            FROM tasks LEFT JOIN areas ON areas.key = area_key
            WHERE tasks.project_key = \(access.key) AND assignee_id = \(user.id)
                AND state IN \(list: TaskState.allCases.filter(\.isEditable)) AND COALESCE(west, longitude) IS NOT NULL
            ORDER BY COALESCE(due, '9999'), tasks.key LIMIT \(Self.maxPlaces)
            """)
        return try tasks
            + boxes(
                """
                SELECT longitude AS west, latitude AS south, longitude AS east, latitude AS north FROM site_jobs
                WHERE \(access.visibleJobs) AND is_open = \(true) AND latitude IS NOT NULL
                ORDER BY key DESC LIMIT \(Self.maxPlaces - tasks.count)
                """)
    }
}
