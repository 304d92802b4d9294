import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// Reads, lists and counts reports.
package struct Reports: Sendable {
    let store: Store
    let cache: BlockCache

    package func report(_ id: Report.ID, in slug: String, as caller: Caller) async throws -> Report {
        try await store.read { db in try db.reports.find(id, in: db.projects.find(slug, for: caller)) }
    }

    package func reports(
        in slug: String, matching filter: ReportFilter, _ page: PageRequest, order: ReportOrder = .newestFirst,
        as caller: Caller
    ) async throws -> FeatureCollection<Report> {
        try await store.read { db in
            let access = try db.projects.find(slug, for: caller)
            return try db.reports.list(Search(filter, in: access, db).find(page, order: order, cache), in: access, page)
        }
    }

    /// Returns those of the given reports that the caller may see, including deleted ones.
    package func reports(_ ids: Set<Report.ID>, in slug: String, as caller: Caller) async throws -> [Report] {
        try await store.read { db in
            let access = try db.projects.find(slug, for: caller)
            let keys: SQL = "SELECT key FROM reports WHERE \(access.readableReports) AND id IN \(list: ids)"
            return try db.reports.all(where: "reports.key IN (\(keys))", in: access)
        }
    }

    /// Returns the same reports without their fields, so that there is no limit to their size.
    package func headings(of ids: Set<Report.ID>, in slug: String, as caller: Caller) async throws -> [Report] {
        try await store.read { db in
            let access = try db.projects.find(slug, for: caller)
            let keys: [ReportKey] = try db.values(
                "SELECT key FROM reports WHERE \(access.readableReports) AND id IN \(list: ids)")
            return try db.reports.listWithoutFields(withKeys: keys, in: access)
        }
    }

    /// Returns the selected reports, in the selection's order. Throws if one is missing or deleted.
    package func reports(selected selection: ReportSelection, in slug: String, as caller: Caller) async throws
        -> [Report]
    {
        let found = try await reports(Set(selection.ids), in: slug, as: caller)
        return try selection.ids.map { id in
            guard let report = found.first(where: { $0.id == id }), report.deletedAt == nil else {
                throw Problem.notFound("The project has no report \(id). It may have been deleted.").because(
                    "no_such_report")
            }
            return report
        }
    }

    /// Counts the matching reports. A text search stops counting after 1,000, because it runs at every keystroke.
    package func count(in slug: String, matching filter: ReportFilter, as caller: Caller) async throws -> MatchCount {
        try await store.read { db in
            let search = try Search(filter, in: db.projects.find(slug, for: caller), db)
            if filter.isOnlyPlaceAndStatus {
                var unlocated = search.scan(cache)
                unlocated.cells.removeAll { $0 != BlockList.unlocatedCells }
                return .exactly(try sums(matching: search).reduce(unlocated.count()) { $0 + $1.count })
            }
            let limit = filter.search == nil ? Int.max : 1001
            let count =
                try search.amongFewCandidates().map { try db.count("SELECT 1 FROM reports WHERE \($0)", upTo: limit) }
                ?? search.scan(cache).count(upTo: limit)
            return count < limit ? .exactly(count) : .moreThan(limit - 1)
        }
    }

    /// Returns the keys of the newest listed reports that meet a condition which no index serves.
    package func newest(
        meeting condition: ReportCondition, _ page: PageRequest, in access: ProjectAccess, _ db: Connection
    ) throws -> [ReportKey] {
        var search = try Search(ReportFilter(), in: access, db)
        search.narrow(to: condition)
        return try search.find(page, order: .newestFirst, cache).prefix(page.limit).map(\.key)
    }

    /// Returns boxes that together hold all of the listed reports that have a position.
    package func extent(of access: ProjectAccess, _ db: Connection) throws -> [BoundingBox] {
        try sums(matching: Search(ReportFilter(), in: access, db)).map(\.bounds)
    }

    private func sums(matching search: Search) throws -> [CellSum] {
        let box = search.filter.bbox ?? .world
        return try MapAggregator.sums(
            matching: search, on: CellGrid(covering: box, inAtMost: 16, noFinerThan: MapIndex.levels.upperBound), cache)
    }

    /// Returns the names of the project's authors, for the author filter.
    package func authors(in slug: String, as caller: Caller) async throws -> [String] {
        try await store.read { db in
            let (access, limit) = (try db.projects.find(slug, for: caller), PageRequest.limits.upperBound)
            // Steps from author to author through the index. With few, that spares a walk through all of the users.
            let next: SQL =
                "SELECT MIN(author_id) FROM reports WHERE project_key = \(access.key) AND author_id IS NOT NULL"
            let authors: [User.ID] = try db.values(
                """
                WITH RECURSIVE authors (id) AS (
                    \(next) UNION ALL SELECT (\(next) AND author_id > authors.id) FROM authors WHERE authors.id IS NOT NULL)
                SELECT id FROM authors WHERE id IS NOT NULL LIMIT \(limit)
                """)
            return try db.values(
                """
                SELECT name FROM users
                WHERE \(authors.count < limit ? "id IN \(list: authors)" as SQL : "TRUE") AND is_anonymous = \(false) AND EXISTS (
                    SELECT 1 FROM reports WHERE \(access.listedReports) AND author_id = users.id AND \(access.isShownInFull))
                ORDER BY name_key LIMIT \(limit)
                """
            )
        }
    }
}
