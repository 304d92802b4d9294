import Database
import TrigpointAPI
import TrigpointCommon

/// Some erased reports of one project, in the forms that conditions need.
struct ErasedReports: Sendable {
    let project: ProjectKey
    /// In brackets, like the others.
    let keys: SQL

    init(keys: [ReportKey], inProject project: ProjectKey) { (self.project, self.keys) = (project, "\(list: keys)") }

    init(allInProject project: ProjectKey) {
        self.project = project
        keys = """
            (SELECT key FROM reports WHERE project_key = \(project) AND deleted_at IS NOT NULL AND erased_at IS NOT NULL)
            """
    }

    var ids: SQL { "(SELECT id FROM reports WHERE key IN \(keys))" }
    /// A condition on `tasks` for those that sent a crew to one of the reports.
    var stops: SQL { "tasks.subject_key IS NOT NULL AND tasks.subject_key IN \(keys)" }
}

extension Table {
    /// What erasing a report does to a table. The same rule erases, cleans up after an older release, and checks.
    enum ReportRule: Sendable {
        typealias Condition = @Sendable (ErasedReports) -> SQL

        case unaffected
        /// A row goes when no photo uses its original any more.
        case deleteIfUnused
        /// The rows that belong to the report by their `ProjectRule`.
        case delete
        case deleteRows(where: Condition)
        case blank(nulls: [SQL] = [], values: KeyValuePairs<SQL, SQL> = [:], where: Condition)
        /// `by` is given the condition, and leaves no row that meets it.
        case custom(where: Condition, by: @Sendable (Connection, _ rows: SQL, Timestamp) throws -> Void)
    }

    /// A condition for the rows that still hold something of the reports. Nil where no row can.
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
