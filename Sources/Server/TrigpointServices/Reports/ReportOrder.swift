import Database
import TrigpointAPI
import TrigpointCommon

/// The order of a list of reports. Either goes by what never changes, so that pages have no gaps.
package enum ReportOrder {
    /// By when they arrived.
    case newestFirst
    /// By when they were taken, oldest first. One whose photos do not tell opens the day on which it arrived.
    case asTaken

    var columns: SQL {
        switch self {
        case .newestFirst: "reports.created_at DESC, key DESC"
        case .asTaken: "local_date, COALESCE(taken_local, ''), key"
        }
    }

    /// A condition for the reports after the page's cursor.
    func follows(_ page: PageRequest, in access: ProjectAccess) throws(Problem) -> SQL {
        guard let cursor = try page.cursorNumbers(count: 2) else { return "TRUE" }
        let (createdAt, key) = (cursor[0], cursor[1])
        switch self {
        case .newestFirst:
            return "(reports.created_at, key) < (\(createdAt), \(key))"
        case .asTaken:
            return "(\(columns)) > (SELECT \(columns) FROM reports WHERE project_key = \(access.key) AND key = \(key))"
        }
    }
}
