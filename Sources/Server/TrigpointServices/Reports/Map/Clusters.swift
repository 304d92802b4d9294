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
    private let markers = MarkerCache()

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
            return try features(for: clusters, in: access, db)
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

    private func features(for clusters: [Cluster], in access: ProjectAccess, _ db: Connection) throws
        -> [ClusterFeature]
    {
        let found = try markers.markers(ofReports: clusters.map(\.representative), db)
        return clusters.compactMap { cluster in
            guard let marker = found[cluster.representative] else { return nil }
            let box = cluster.bounds
            return ClusterFeature(
                at: cluster.centre,
                properties: ClusterProperties(
                    count: cluster.count, bbox: [box.west, box.south, box.east, box.north], reportID: marker.report,
                    thumbnailURL: marker.photo.map { access.url(of: $0, API.thumbnail) }))
        }
    }
}
