import Database
import TrigpointAPI
import TrigpointCommon

extension Connection {
    var keptFigures: KeptFigures { KeptFigures(db: self) }
}

/// Tallies of the reports that the retention period has erased. Each measure is counted apart, by day, so that no row
/// describes a report.
struct KeptFigures {
    enum Measure {
        /// Named by ward.
        case made, cleaned
        case kind(field: String)
        /// Counted on the day of the clean-up.
        case minutesToClean

        /// The stored name.
        fileprivate var name: String {
            switch self {
            case .made: "made"
            case .cleaned: "cleaned"
            case .kind(let field): "kind \(field)"
            case .minutesToClean: "minutes"
            }
        }
    }

    /// The day of a report that was imported with no date.
    static let noDay: Int64 = -10_000_000

    let db: Connection

    /// Adds a closed report that is about to be erased, if the dashboard counts it.
    func add(_ report: ReportRecord, in access: ProjectAccess) throws {
        let place: SQL = try db.wards.exist(in: access) ? "ward" : "town"
        guard
            let ward: String = try db.value(
                """
                SELECT COALESCE(\(place), '') FROM reports
                WHERE key = \(report.key) AND \(SQL.isPublishedReport) AND \(access.project.countableReports)
                """)
        else { return }
        var days = LocalDays(in: access.project.zone)
        let made = report.createdAt.map { days.day(of: $0.milliseconds) } ?? Self.noDay
        try count(.made, on: made, as: ward, in: access)
        for field in try db.forms.current(in: access).forms.distinctFields where field.kind.hasChoices {
            // What someone typed in place of a choice could name a person.
            guard let kind = report.fields[field.key]?.entries.first, field.choices.contains(kind) else { continue }
            try count(.kind(field: field.key), on: made, as: kind, in: access)
        }
        guard let cleanedAt = report.cleanedAt?.milliseconds else { return }
        let minutes = report.createdAt.map { DashboardTotals.minutes(from: $0.milliseconds, to: cleanedAt) }
        try count(.cleaned, on: days.day(of: cleanedAt), as: ward, in: access)
        try count(.minutesToClean, on: days.day(of: cleanedAt), as: minutes.map(String.init) ?? "", in: access)
    }

    func forEach(
        _ measure: Measure, in days: CountedDays, _ access: ProjectAccess,
        visit: (_ day: Int64?, _ name: String?, _ total: Int) -> Void
    ) throws {
        try db.forEachRow(
            "SELECT day, name, total FROM kept_figures WHERE project_key = \(access.key) AND measure = \(measure.name) AND \(days.keptDays)"
        ) { row in
            let (day, name, total): (Int64, String, Int) = try (row.next(), row.next(), row.next())
            visit(day == Self.noDay ? nil : day, name.nonEmpty, total)
        }
    }

    private func count(_ measure: Measure, on day: Int64, as name: String, in access: ProjectAccess) throws {
        try db.run(
            """
            INSERT INTO kept_figures (project_key, measure, day, name, total)
            VALUES (\(access.key), \(measure.name), \(day), \(name), 1)
            ON CONFLICT (project_key, measure, day, name) DO UPDATE SET total = kept_figures.total + 1
            """)
    }
}
