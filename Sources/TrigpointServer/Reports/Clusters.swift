import Database
import TrigpointAPI

/// Reports as map markers: a reply of bounded size, however many there are.
struct Clusters: Sendable {
    let store: Store

    func clusters(in slug: String, matching filter: ReportFilter, zoom: Double, as caller: Caller) async throws
        -> [ClusterFeature]
    {
        guard let zoom = Int(exactly: zoom.rounded(.down)), Cluster.zoomLevels.contains(zoom) else {
            throw Problem.invalid("zoom", "must be from 0 to \(Cluster.zoomLevels.upperBound)")
        }
        return try await store.read { db in
            let access = try db.project(slug, for: caller)
            let grid = Cluster.grid(for: filter.bbox ?? .world, zoom: zoom)
            let at = access.positions
            let cells = try db.rows(
                """
                SELECT COUNT(*), MAX(key), AVG(\(at.latitude)), AVG(\(at.longitude)),
                    MIN(\(at.longitude)), MIN(\(at.latitude)), MAX(\(at.longitude)), MAX(\(at.latitude))
                FROM reports WHERE \(db.condition(for: filter, in: access)) AND cell IS NOT NULL
                GROUP BY \(at.cell) / \(grid.keysPerCell)
                """, Cluster.init(row:))
            return try db.markers(for: Cluster.merging(cells.compactMap(\.self), zoom: zoom), in: access)
        }
    }
}

extension Cluster {
    fileprivate init?(row: inout Row) throws {
        let (count, newest, latitude, longitude): (Int, Int64, Double, Double) = try (
            row.next(), row.next(), row.next(), row.next()
        )
        // Rounding can put an average just outside the values that it was made of, and so off the globe.
        guard let bounds = try BoundingBox(west: row.next(), south: row.next(), east: row.next(), north: row.next()),
            let centre = Coordinate(
                latitude: min(max(latitude, bounds.south), bounds.north),
                longitude: min(max(longitude, bounds.west), bounds.east))
        else { return nil }
        self.init(centre: centre, count: count, bounds: bounds, representative: newest)
    }
}

extension Connection {
    fileprivate func markers(for clusters: [Cluster], in access: ProjectAccess) throws -> [ClusterFeature] {
        var faces: [Int64: (report: Report.ID, photo: Photo.ID?)] = [:]
        try forEachRow(
            """
            SELECT key, reports.id, photos.id FROM reports LEFT JOIN photos ON report_key = key AND ordinal = 0
            WHERE key IN \(list: clusters.map(\.representative))
            """
        ) { row in
            let key: Int64 = try row.next()
            faces[key] = try (row.next(), row.next())
        }
        return clusters.compactMap { cluster in
            guard let (report, photo) = faces[cluster.representative] else { return nil }
            let box = cluster.bounds
            return ClusterFeature(
                at: cluster.centre,
                properties: ClusterProperties(
                    count: cluster.count, bbox: [box.west, box.south, box.east, box.north], reportID: report,
                    thumbnailURL: photo.map { access.url(of: $0, API.thumbnail) }))
        }
    }
}
