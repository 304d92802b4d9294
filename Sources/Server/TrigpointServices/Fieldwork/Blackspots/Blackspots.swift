import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

package struct BlackspotQuery: Sendable {
    package let filter: ReportFilter
    /// In metres.
    package let radius: Int
    package let minimum: Int
    let limit: Int

    package init(filter: ReportFilter, radius: Int?, minimum: Int?, limit: Int) throws(Problem) {
        (self.filter, self.radius, self.minimum, self.limit) = (filter, radius ?? 50, minimum ?? 5, limit)
        guard (5...2000).contains(self.radius) else { throw .invalid("radius_m", .mustBe(from: 5, upTo: 2000)) }
        guard (2...1000).contains(self.minimum) else { throw .invalid("minimum", .mustBe(from: 2, upTo: 1000)) }
    }
}

/// Finds clusters of reports. Duplicates and rejected reports do not count; cleaned ones do.
package struct Blackspots: Sendable {
    static let maxReports = 300_000

    let store: Store
    let towns: Gazetteer

    package func blackspots(in slug: String, _ query: BlackspotQuery, as caller: Caller) async throws -> [Blackspot] {
        // Clustering is part of the read, so that it counts towards the caller's share and stops with the request.
        try await store.read { db in
            let access = try db.projects.find(slug, for: caller, needing: .viewer, feature: .cleanUps)
            return try blackspots(query, among: Self.maxReports, in: access, db)
        }
    }

    /// - Parameter most: How many reports the search may take in.
    func blackspots(_ query: BlackspotQuery, among most: Int, in access: ProjectAccess, _ db: Connection) throws
        -> [Blackspot]
    {
        let reports = try read(query.filter, upTo: most, in: access, db)
        try db.checkCancellation()
        let clustering = DensityClustering(radius: Double(query.radius), minimum: query.minimum)
        let clusters = clustering.clusters(of: reports.map(\.position))
            .map { BlackspotCluster($0.map { reports[$0] }) }.sorted(by: >).prefix(query.limit)
        let areas = try AreaLocator(within: query.filter.bbox, in: access, db)
        return try zip(1..., clusters).compactMap {
            try $1.blackspot(rank: $0, at: store.clock(), in: access, db, areas: areas, towns: towns)
        }.withDistinctNames
    }

    private func read(_ filter: ReportFilter, upTo most: Int, in access: ProjectAccess, _ db: Connection) throws
        -> [BlackspotCluster
        .Member]
    {
        var filterWithoutBox = filter
        filterWithoutBox.bbox = nil
        try access.requireCurrentStatuses()
        let (box, columns) = (filter.bbox ?? .world, PositionColumns.exact)
        let condition: SQL =
            "\(try db.search.condition(for: filterWithoutBox, in: access)) AND \(access.isPublished) AND \(access.project.countableReports)"
        // Read apart, because the index of positions lacks that column. The order makes SQLite use `reports_undated`.
        let undated = Set<ReportKey>(
            try db.values(
                "SELECT key FROM reports WHERE project_key = \(access.key) AND \(SQL.isUndatedReport) ORDER BY key"))
        var members: [BlackspotCluster.Member] = []
        for keys in columns.keyRanges(covering: box) {
            try db.forEachRow(
                """
                SELECT latitude, longitude, key, created_at, cleaned_at, \(access.project.openReports) FROM reports
                WHERE \(columns.isInCells(keys)) AND \(columns.isInside(box)) AND \(condition)
                """
            ) { row in
                guard members.count < most else {
                    throw Problem.limitReached(
                        "Blackspots are found among at most \(most.counting("report")). Choose a smaller area or fewer days."
                    )
                }
                // Columns are read by position, because this loop can visit hundreds of thousands of rows.
                guard let position = try row.nextPosition() else { return }
                let (key, createdAt): (ReportKey, Timestamp) = try (row.next(), row.next())
                try members.append(
                    .init(
                        position: position, key: key, createdAt: undated.contains(key) ? nil : createdAt,
                        cleanedAt: row.next(),
                        isOpen: row.next()))
            }
        }
        return members
    }
}

extension [Blackspot] {
    /// Adds to a shared name the side on which each of its blackspots lies, and then a number if that is not enough.
    fileprivate var withDistinctNames: [Blackspot] {
        var spots = self
        func sharingAName() -> [[Int]] {
            Dictionary(grouping: indices) { spots[$0].properties.nearestPlace }.values.filter { $0.count > 1 }
        }
        for group in sharingAName() {
            let centres = group.compactMap { spots[$0].properties.centre.position }
            guard let middle = BoundingBox(around: centres)?.centre else { continue }
            for (index, centre) in zip(group, centres) {
                spots[index].properties.nearestPlace? += ", \(middle.compassPoint(towards: centre))"
            }
        }
        for group in sharingAName() {
            for (number, index) in zip(1..., group) { spots[index].properties.nearestPlace? += " \(number)" }
        }
        return spots
    }
}
