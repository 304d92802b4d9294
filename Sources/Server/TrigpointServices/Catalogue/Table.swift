import Database
import TrigpointCommon

/// A table of the store, with what happens to its rows when something is erased, exported or archived.
///
/// `Table.all` is the only list of tables. A test fails if it lacks a table, or a column that refers to a user.
package struct Table: Sendable {
    package let name: SQL
    /// When a report is erased.
    let report: ReportRule
    /// When an account is deleted: the rules for each column that names a user.
    package let account: [PersonColumn]
    /// When a project is deleted.
    let project: ProjectRule
    /// When a person's data is exported.
    let export: ExportRule
    /// When a project is archived.
    let archive: ArchiveRule

    init(
        _ name: SQL, report: ReportRule, account: [PersonColumn], project: ProjectRule, export: ExportRule,
        archive: ArchiveRule
    ) {
        (self.name, self.report, self.account) = (name, report, account)
        (self.project, self.export, self.archive) = (project, export, archive)
    }
}

extension Table {
    /// How a table's rows belong to a project, which decides how they are deleted with it.
    enum ProjectRule: Sendable {
        /// The rows belong to the server, not to a project.
        case unaffected
        case delete(by: SQL = "project_key", primaryKey: SQL = "key")
        /// - Parameter primaryKey: Needed only in a table that names a user.
        case deleteWithReport(by: SQL = "report_key", primaryKey: SQL = "key")
        case deleteWithPhoto
        /// - Parameter parentKey: The column of the parent that `by` refers to.
        case deleteWith(parent: SQL, by: SQL, parentKey: SQL = "key", primaryKey: SQL = "key")
    }

    enum ExportRule: Sendable {
        /// The table holds nothing that the person sent, or only copies of it.
        case omit
        /// The rows are exported as part of `account.json` or of each report's folder.
        case withAccountOrReport
        /// The rows are exported as a `.jsonl` file. The first column of `Table.account` selects the person's rows.
        ///
        /// - Parameter about: The id of what the row is about.
        /// - Parameter order: A numeric column to sort and page by.
        case list(String, about: SQL, value: SQL, order: SQL = "key")
    }

    enum ArchiveRule: Sendable {
        /// The rows are short-lived, secret, or rebuilt when the archive is imported.
        case omit
        /// Copies only the rows that the project's rows refer to.
        case copyIfUsed
        /// - Parameter references: The names of the columns, in any table, that refer to this table's `key`.
        /// - Parameter blanks: Columns that hold a secret, or refer to something that is not archived.
        case copy(references: [String] = [], blanks: [String] = [])
    }

    /// A condition for the rows of one project.
    package func rows(ofProject key: ProjectKey) -> SQL {
        switch project {
        case .unaffected: "FALSE"
        case .delete(let column, _): "\(column) = \(key)"
        case .deleteWithReport, .deleteWithPhoto:
            rows(ofReports: "(SELECT key FROM reports WHERE project_key = \(key))") ?? "FALSE"
        case .deleteWith(let parent, let column, let parentKey, _):
            "\(column) IN (SELECT \(parentKey) FROM \(parent) WHERE project_key = \(key))"
        }
    }

    /// Returns a condition for the rows of some reports, or nil if the table's rows do not belong to reports. `keys` is
    /// a list or subquery in parentheses.
    func rows(ofReports keys: SQL) -> SQL? {
        switch project {
        case .deleteWithReport(let column, _): "\(column) IN \(keys)"
        case .deleteWithPhoto: "photo_id IN (SELECT id FROM photos WHERE report_key IN \(keys))"
        case .unaffected, .delete, .deleteWith: nil
        }
    }

    /// Returns a condition for at most `limit` of the rows that meet `condition`.
    func firstRows(_ limit: Int, where condition: SQL) -> SQL {
        let primaryKey: SQL =
            switch project {
            case .delete(_, let key), .deleteWith(_, _, _, let key), .deleteWithReport(_, let key): key
            case .deleteWithPhoto: "photo_id"
            case .unaffected: "id"
            }
        return "(\(primaryKey)) IN (SELECT \(primaryKey) FROM \(name) WHERE \(condition) LIMIT \(limit))"
    }

    /// Every column that names a user, with the tables that refer to others first.
    static let personColumns = all.reversed().flatMap { table in table.account.map { (table, $0) } }

    /// An expression for the key of a row's project, for queries that select rows by another column.
    var projectOfRow: SQL {
        switch project {
        case .unaffected: "CAST(NULL AS BIGINT)"
        case .delete(let column, _): "\(name).\(column)"
        case .deleteWithReport(let column, _): "(SELECT project_key FROM reports WHERE reports.key = \(name).\(column))"
        case .deleteWithPhoto:
            "(SELECT project_key FROM photos JOIN reports ON key = report_key WHERE photos.id = \(name).photo_id)"
        case .deleteWith(let parent, let column, let parentKey, _):
            "(SELECT project_key FROM \(parent) WHERE \(parent).\(parentKey) = \(name).\(column))"
        }
    }

    /// The tables whose rows an archive holds, with the details of their `ArchiveRule`.
    package static let archived: [(table: Table, references: [String], blanks: [String])] = all.compactMap { table in
        guard case .copy(let references, let blanks) = table.archive else { return nil }
        return (table, references, blanks)
    }
}
