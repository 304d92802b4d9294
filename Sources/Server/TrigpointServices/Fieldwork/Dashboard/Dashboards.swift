import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// Computes a project's dashboard in one pass over its reports.
package struct Dashboards: Sendable {
    let store: Store
    let cache: BlockCache

    package func dashboard(
        of slug: String, matching filter: ReportFilter, kindField: String?, as caller: Caller
    ) async throws -> Dashboard {
        try await store.read { db in
            let access = try db.projects.find(slug, for: caller, needing: .viewer, feature: .cleanUps)
            try access.requireCurrentStatuses()
            let field =
                try kindField?.validFieldKey("kind_field")
                ?? db.forms.current(in: access).forms.distinctFields.first(where: \.kind.hasChoices)?.key
            let isReadable = !access.isPrivate(field: field ?? "") || access.grants(.reviewer)
            if field != nil { try db.search.requireIndexed(access) }
            var totals = DashboardTotals(
                of: access.project, kindField: isReadable ? field : nil,
                areas: try AreaLocator(within: filter.bbox, in: access, db))
            let isCounted = ReportCondition.all([access.isPublished, access.project.countableReports])
            try Search(filter, in: access, db).scan(cache, where: isCounted).run(with: totals.parts) { matches in
                try totals.add(matches)
                return true
            }
            return totals.dashboard(kindField: field)
        }
    }

}
