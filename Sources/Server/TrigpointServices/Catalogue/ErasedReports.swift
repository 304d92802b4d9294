import Database
import TrigpointAPI
import TrigpointCommon

/// A set of erased reports in one project, as SQL fragments for use in conditions.
struct ErasedReports: Sendable {
    let project: ProjectKey
    /// The reports' keys, as a list or subquery in parentheses for `IN`.
    let keys: SQL

    init(keys: [ReportKey], inProject project: ProjectKey) { (self.project, self.keys) = (project, "\(list: keys)") }

    init(allInProject project: ProjectKey) {
        self.project = project
        keys = """
            (SELECT key FROM reports WHERE project_key = \(project) AND deleted_at IS NOT NULL AND erased_at IS NOT NULL)
            """
    }

    var ids: SQL { "(SELECT id FROM reports WHERE key IN \(keys))" }
    /// A condition on `tasks` that matches the clean-up stops for these reports.
    var cleanUpStops: SQL { "tasks.subject_key IS NOT NULL AND tasks.subject_key IN \(keys)" }
}

extension Table {
    /// What erasing a report does to a table. The integrity check and `ProjectUpgrade` use the same rule.
    enum ReportRule: Sendable {
        typealias Condition = @Sendable (ErasedReports) -> SQL

        case unaffected
        /// Deletes a row once no photo uses its original.
        case deleteIfUnused
        /// Deletes the rows that belong to the report according to the table's `ProjectRule`.
        case delete
        case deleteRows(where: Condition)
        case blank(nulls: [SQL] = [], values: KeyValuePairs<SQL, SQL> = [:], where: Condition)
        /// Calls `by` with the condition. Afterwards, no row may match it.
        case custom(where: Condition, by: @Sendable (Connection, _ rows: SQL, Timestamp) throws -> Void)
    }

    /// Returns a condition for the rows that still hold data from the reports, or nil if the table never has such rows.
    func leftovers(of erased: ErasedReports) -> SQL? {
        switch report {
        case .unaffected, .deleteIfUnused: nil
        case .delete: rows(ofReports: erased.keys)
        case .deleteRows(let condition), .custom(let condition, _): condition(erased)
        case .blank(let nulls, let values, let condition):
            .all([condition(erased), .any(nulls.map { "\($0) IS NOT NULL" } + values.map { "\($0) <> \($1)" })])
        }
    }
}
