import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointCore

extension ReportWriter {
    /// Sets the ward of each report from its stored position.
    func findWards(of keys: [ReportKey], in access: ProjectAccess) throws {
        guard access.project.has(.cleanUps) else { return }
        let reports: [(key: ReportKey, position: Coordinate?, ward: String?)] = try db.rows(
            "SELECT key, latitude, longitude, ward FROM reports WHERE key IN \(list: keys)"
        ) { try ($0["key"], $0.position(), $0["ward"]) }
        guard let box = BoundingBox(around: reports.compactMap(\.position)) else { return }
        let areas = try AreaLocator(within: box, in: access.asSystem(), db)
        var moved: [String?: [ReportKey]] = [:]
        for (key, position, former) in reports {
            let ward = try position.flatMap(areas.name)
            if ward != former { moved[ward, default: []].append(key) }
        }
        for (ward, keys) in moved { try db.run("UPDATE reports SET ward = \(ward) WHERE key IN \(list: keys)") }
    }

    /// Takes a report's author and its private values off it. The number that it was imported under stays.
    func eraseReporter(of report: ReportRecord, in access: ProjectAccess, at now: Timestamp) throws {
        let reference = try db.importedReports.referenceField(of: report)
        let kept = report.fields.filter { $0.key == reference || !access.isPrivate(field: $0.key) }
        try db.run(
            """
            UPDATE reports SET author_id = NULL, details_erased_at = \(now), version = version + 1,
                fields = \(json: kept),
                deleted_by = NULLIF(deleted_by, author_id)
            WHERE key = \(report.key)
            """)
        try updateSearchIndex(for: report.key)
    }
}
