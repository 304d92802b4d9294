import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// Summarises reports as clustered markers or as a heat map, so that a response has a bounded size.
package struct Clusters: Sendable {
    /// Keeps a response to about 100 kB, even with the longest project slug.
    private static let maxMarkers = 220
    private static let maxHeatCells = 8192

    let store: Store
    let cache: BlockCache

    package func clusters(
        in slug: String, matching filter: ReportFilter, zoom: Double, as caller: Caller
    ) async throws -> [ClusterFeature] {
        let zoom = try Self.level(zoom)
        return try await store.read { db in
            let access = try db.projects.find(slug, for: caller)
            let grid = Cluster.grid(for: filter.bbox ?? .world, zoom: zoom)
            var clusters = try MapAggregator.sums(matching: Search(filter, in: access, db), on: grid, cache).map(
                \.cluster)
            for zoom in (0...zoom).reversed() {
                clusters = Cluster.merging(clusters, zoom: zoom)
                if clusters.count <= Self.maxMarkers { break }
            }
            return try db.map.markers(for: clusters, in: access)
        }
    }

    package func heat(in slug: String, matching filter: ReportFilter, zoom: Double, as caller: Caller) async throws
        -> HeatMap
    {
        // Uses cells of eight pixels, or larger ones if there would be too many.
        let grid = CellGrid(
            covering: filter.bbox ?? .world, inAtMost: Self.maxHeatCells, noFinerThan: try Self.level(zoom) + 5)
        return try await store.read { db in
            let search = try Search(filter, in: db.projects.find(slug, for: caller), db)
            let sums = try MapAggregator.sums(matching: search, on: grid, cache)
            return HeatMap(cells: sums.map { [$0.centre.longitude, $0.centre.latitude, Double($0.count)] })
        }
    }

    private static func level(_ zoom: Double) throws(Problem) -> Int {
        guard let level = Int(exactly: zoom.rounded(.down)), Cluster.zoomLevels.contains(level) else {
            throw .invalid("zoom", .mustBe(from: 0, upTo: Cluster.zoomLevels.upperBound))
        }
        return level
    }
}

extension Connection {
    var map: MapQueries { MapQueries(db: self) }
}

/// The queries for what maps show.
struct MapQueries {
    let db: Connection

    fileprivate func markers(for clusters: [Cluster], in access: ProjectAccess) throws -> [ClusterFeature] {
        var representatives: [Int64: (report: Report.ID, photo: Photo.ID?)] = [:]
        try db.forEachRow(
            """
            SELECT key, reports.id AS report_id, photos.id AS photo_id
            FROM reports LEFT JOIN photos ON report_key = key AND ordinal = 0
            WHERE key IN \(list: clusters.map(\.representative))
            """
        ) { row in
            let key: Int64 = try row["key"]
            representatives[key] = try (row["report_id"], row["photo_id"])
        }
        return clusters.compactMap { cluster in
            guard let (report, photo) = representatives[cluster.representative] else { return nil }
            let box = cluster.bounds
            return ClusterFeature(
                at: cluster.centre,
                properties: ClusterProperties(
                    count: cluster.count, bbox: [box.west, box.south, box.east, box.north], reportID: report,
                    thumbnailURL: photo.map { access.url(of: $0, API.thumbnail) }))
        }
    }
}
