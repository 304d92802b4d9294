import Database
import TrigpointAPI
import TrigpointCommon

/// Reports of one project that are cached together. The small groups exist so that a question about a few reports
/// neither loads nor scans all of the others. Each has an index by cell.
struct ReportGroup: Hashable, Sendable {
    enum Members: Hashable, Sendable {
        case all
        /// Those that moderation hides.
        case withheld
        case author(User.ID)
    }

    let project: ProjectKey
    let members: Members

    /// A condition on `reports`.
    var reports: SQL {
        switch members {
        case .all: "reports.project_key = \(project)"
        case .withheld: "reports.project_key = \(project) AND reports.withheld IS NOT NULL"
        case .author(let id): "reports.project_key = \(project) AND reports.author_id = \(id)"
        }
    }

    /// A report's cell, as the group's index has it. The small groups index an expression, which leaves the query
    /// planner no other index to prefer.
    var cell: SQL { members == .all ? "reports.cell" : "COALESCE(reports.cell, -1)" }

    /// Returns a condition for the group's reports in a range of cells, or for those with `ReportPositions.noCell`.
    func reports(in cells: ClosedRange<Int64>) -> SQL {
        members == .all && cells.lowerBound == ReportPositions.noCell
            ? "\(reports) AND reports.cell IS NULL"
            : "\(reports) AND \(cell) BETWEEN \(cells.lowerBound) AND \(cells.upperBound)"
    }
}
