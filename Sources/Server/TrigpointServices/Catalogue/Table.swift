import Database
import TrigpointCommon

/// A table of the store, with what happens to its rows when something is erased, exported or archived.
///
/// `Table.all` is the only list of tables. A test fails for a table, or a column that names a user, that it lacks.
package struct Table: Sendable {
    package let name: SQL
    /// When a report is erased.
    let report: ReportRule
    /// When an account is deleted: one entry for each column that names a user.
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
    /// How rows belong to a project, and so go with it.
    enum ProjectRule: Sendable {
        /// They belong to the server.
        case unaffected
        case delete(by: SQL = "project_key", primaryKey: SQL = "key")
        case deleteWithReport(by: SQL = "report_key")
        case deleteWithPhoto
        /// - Parameter parentKey: The column of the parent that `by` refers to.
        case deleteWith(parent: SQL, by: SQL, parentKey: SQL = "key", primaryKey: SQL = "key")
    }

    enum ExportRule: Sendable {
        /// It holds nothing that the person sent, or only copies of that.
        case omit
        /// As part of `account.json` or of each report's folder.
        case withAccountOrReport
        /// As a file with a line for each of the rows that the first of `account` gives to the person.
        ///
        /// - Parameter about: The id of what the row is about.
        /// - Parameter order: A number to page by.
        case list(String, about: SQL, value: SQL, order: SQL = "key")
    }

    enum ArchiveRule: Sendable {
        /// It is short-lived, secret or made again on arrival.
        case omit
        /// Only the rows that the project's rows refer to.
        case copyIfUsed
        /// - Parameter references: What the columns that refer to its `key` are called.
        /// - Parameter blanks: Columns that hold a secret, or point to something that stays behind.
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

    /// A condition for the rows of some reports, whose keys are in brackets. Nil unless rows belong to a report.
    func rows(ofReports keys: SQL) -> SQL? {
        switch project {
        case .deleteWithReport(let column): "\(column) IN \(keys)"
        case .deleteWithPhoto: "photo_id IN (SELECT id FROM photos WHERE report_key IN \(keys))"
        case .unaffected, .delete, .deleteWith: nil
        }
    }

    /// The key of a row's project, for a query that finds its rows by something else.
    var projectOfRow: SQL {
        switch project {
        case .unaffected: "CAST(NULL AS BIGINT)"
        case .delete(let column, _): "\(name).\(column)"
        case .deleteWithReport(let column): "(SELECT project_key FROM reports WHERE reports.key = \(name).\(column))"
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
