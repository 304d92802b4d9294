import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// Computes a project's dashboard in one pass over its reports.
package struct Dashboards: Sendable {
    let store: Store

    package func dashboard(
        of slug: String, matching filter: ReportFilter, kindField: String?, as caller: Caller
    ) async throws -> Dashboard {
        try await store.read { db in
            let access = try db.projects.find(slug, for: caller, needing: .viewer, feature: .cleanUps)
            let field =
                try kindField?.validFieldKey("kind_field")
                ?? db.forms.current(in: access).forms.distinctFields.first(where: \.kind.hasChoices)?.key
            let isReadable = !access.isPrivate(field: field ?? "") || access.grants(.reviewer)
            if field != nil { try db.search.requireIndexed(access) }
            let areas = try AreaLookup(of: access, db)
            var totals = DashboardTotals(zone: access.project.zone)
            try db.forEachRow(
                """
                SELECT CASE WHEN NOT \(SQL.isUndatedReport) THEN created_at END, cleaned_at,
                    \(access.project.openReports), town, latitude, longitude,
                    (SELECT text FROM report_values WHERE report_key = reports.key AND field = \(isReadable ? field : nil) LIMIT 1)
                FROM reports WHERE \(db.search.condition(for: filter, in: access)) AND \(access.isPublished) AND \(access.project.countableReports)
                """
            ) { row in
                // Columns are read by position, because this loop can visit every report of the project.
                let (createdAt, cleanedAt, isOpen, town): (Timestamp?, Timestamp?, Bool, String?) = try (
                    row.next(), row.next(), row.next(), row.next()
                )
                let position = try row.nextPosition()
                let area = areas.isEmpty ? town : position.flatMap(areas.name)
                try totals.add(
                    createdAt: createdAt, cleanedAt: cleanedAt, isOpen: isOpen, area: area,
                    kind: row.next())
            }
            return totals.dashboard(kindField: field)
        }
    }

}
