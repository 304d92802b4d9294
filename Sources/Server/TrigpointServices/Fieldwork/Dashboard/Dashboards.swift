import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// Computes a project's figures in one pass over its reports.
///
/// `from` and `to` count a report on the day that it was made, and a clean-up on the day that it was done.
package struct Dashboards: Sendable {
    let store: Store
    let cache: BlockCache

    package func dashboard(
        of slug: String, matching filter: ReportFilter, kindField: String?, as caller: Caller
    ) async throws -> Dashboard {
        try await store.read { db in
            let access = try db.projects.find(slug, for: caller, needing: .viewer, feature: .cleanUps)
            let field =
                try kindField?.validFieldKey("kind_field")
                ?? db.forms.current(in: access).forms.distinctFields.first(where: \.kind.hasChoices)?.key
            return try dashboard(matching: filter, kindField: field, in: access, db)
        }
    }

    package func wardMonths(of slug: String, matching filter: ReportFilter, as caller: Caller) async throws
        -> [WardMonth]
    {
        try await store.read { db in
            let access = try db.projects.find(slug, for: caller, needing: .viewer, feature: .cleanUps)
            let days = CountedDays(filter, in: access.project.zone)
            var table = try WardMonths(days, by: placeColumn(in: access, db))
            try scan(filter, with: table.parts, in: access, db) { table.add($0) }
            if filter.isOnlyDays { try table.add(db.keptFigures, in: access) }
            return table.rows
        }
    }

    func dashboard(matching filter: ReportFilter, kindField field: String?, in access: ProjectAccess, _ db: Connection)
        throws -> Dashboard
    {
        let isReadable = !access.isPrivate(field: field ?? "") || access.grants(.reviewer)
        if field != nil { try db.search.requireIndexed(access) }
        var totals = try DashboardTotals(
            of: access.project, CountedDays(filter, in: access.project.zone), kindField: isReadable ? field : nil,
            by: placeColumn(in: access, db))
        try scan(filter, with: totals.parts, in: access, db) { totals.add($0) }
        if filter.isOnlyDays { try totals.add(db.keptFigures, kindField: isReadable ? field : nil, in: access) }
        return totals.dashboard(kindField: field)
    }

    private func placeColumn(in access: ProjectAccess, _ db: Connection) throws -> ReportColumn {
        try db.wards.requireCurrent(in: access)
        return try access.seesWards && db.wards.exist(in: access) ? .ward : .town
    }

    private func scan(
        _ filter: ReportFilter, with parts: Set<ReportBlock.Part>, in access: ProjectAccess, _ db: Connection,
        visit: (ReportScan.Matches) -> Void
    ) throws {
        try access.requireCurrentStatuses()
        let isCounted = ReportCondition.all([access.isPublished, access.project.countableReports])
        try Search(filter.withoutDays, in: access, db).scan(cache, where: isCounted).run(with: parts) { matches in
            visit(matches)
            return true
        }
    }
}

extension ReportFilter {
    fileprivate var withoutDays: ReportFilter {
        var rest = self
        (rest.from, rest.to) = (nil, nil)
        return rest
    }

    /// Whether the figures of erased reports can be counted. No other filter can be applied to them.
    fileprivate var isOnlyDays: Bool { withoutDays == ReportFilter() }
}
