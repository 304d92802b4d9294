import Database
import TrigpointAPI
import TrigpointCommon

/// The order of a list of reports. All sort by values that do not change, so that paging skips nothing.
package enum ReportOrder {
    /// By the time of arrival.
    case newestFirst
    /// By the time taken, oldest first. A report with no such time comes first on the day that it arrived.
    case asTaken
    /// The reverse of `asTaken`.
    case lastTakenFirst

    var columns: SQL {
        switch self {
        case .newestFirst: "reports.created_at DESC, key DESC"
        case .asTaken: "local_date, COALESCE(taken_local, ''), key"
        case .lastTakenFirst: "local_date DESC, COALESCE(taken_local, '') DESC, key DESC"
        }
    }

    /// Returns a condition for the reports after the page's cursor.
    func isAfterCursor(_ page: PageRequest, in access: ProjectAccess) throws(Problem) -> SQL {
        guard let cursor = try page.cursorNumbers(count: 2) else { return "TRUE" }
        let (createdAt, key) = (cursor[0], cursor[1])
        switch self {
        case .newestFirst:
            return "(reports.created_at, key) < (\(createdAt), \(key))"
        case .asTaken, .lastTakenFirst:
            let (columns, follows): (SQL, SQL) = (Self.asTaken.columns, self == .asTaken ? ">" : "<")
            return
                "(\(columns)) \(follows) (SELECT \(columns) FROM reports WHERE project_key = \(access.key) AND key = \(key))"
        }
    }
}
