import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// Reads, lists and counts reports.
package struct Reports: Sendable {
    let store: Store

    package func report(_ id: Report.ID, in slug: String, as caller: Caller) async throws -> Report {
        try await store.read { db in try db.reports.find(id, in: db.projects.find(slug, for: caller)) }
    }

    package func reports(
        in slug: String, matching filter: ReportFilter, _ page: PageRequest, order: ReportOrder = .newestFirst,
        as caller: Caller
    ) async throws -> FeatureCollection<Report> {
        try await store.read { db in
            let access = try db.projects.find(slug, for: caller)
            var withoutDates = filter
            (withoutDates.createdFrom, withoutDates.createdTo) = (nil, nil)
            guard let box = filter.bbox, withoutDates.isOnlyPlaceAndStatus, order == .newestFirst else {
                return try db.reports.list(
                    where: db.search.condition(for: filter, in: access), in: access, page, order: order)
            }
            var withoutBox = filter
            withoutBox.bbox = nil
            return try db.map.newest(in: box, where: db.search.condition(for: withoutBox, in: access), in: access, page)
        }
    }

    /// Returns those of the given reports that the caller may see, including deleted ones.
    package func reports(_ ids: Set<Report.ID>, in slug: String, as caller: Caller) async throws -> [Report] {
        try await store.read { db in
            let access = try db.projects.find(slug, for: caller)
            let page = try PageRequest(limit: PageRequest.limits.upperBound)
            let keys: SQL = "SELECT key FROM reports WHERE \(access.readableReports) AND id IN \(list: ids)"
            return try db.reports.list(where: "reports.key IN (\(keys))", in: access, page).features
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

    /// Counts the matching reports. A text search stops counting after 1,000, because it runs at every keystroke and
    /// must read each report.
    package func count(in slug: String, matching filter: ReportFilter, as caller: Caller) async throws -> MatchCount {
        try await store.read { db in
            let access = try db.projects.find(slug, for: caller)
            if filter.isOnlyPlaceAndStatus {
                let grid = CellGrid(
                    covering: filter.bbox ?? .world, inAtMost: 16, noFinerThan: MapIndex.levels.upperBound)
                let mapped = try MapAggregator.sums(matching: filter, on: grid, in: access, db).reduce(0) {
                    $0 + $1.count
                }
                let unplaced: SQL =
                    "SELECT 1 FROM reports WHERE \(try db.search.condition(for: filter, in: access)) AND cell IS NULL"
                return .exactly(mapped + (filter.bbox == nil ? try db.count(unplaced, upTo: .max) : 0))
            }
            let limit = filter.search == nil ? Int.max : 1001
            let matches: SQL = "SELECT 1 FROM reports WHERE \(try db.search.condition(for: filter, in: access))"
            let count = try db.count(matches, upTo: limit)
            return count < limit ? .exactly(count) : .moreThan(limit - 1)
        }
    }

    /// Returns the names of the project's authors, for the author filter.
    package func authors(in slug: String, as caller: Caller) async throws -> [String] {
        try await store.read { db in
            let access = try db.projects.find(slug, for: caller)
            return try db.values(
                """
                SELECT name FROM users
                WHERE is_anonymous = \(false) AND EXISTS (
                    SELECT 1 FROM reports WHERE \(access.listedReports) AND author_id = users.id AND \(access.isShownInFull))
                ORDER BY name_key LIMIT \(PageRequest.limits.upperBound)
                """
            )
        }
    }
}
