import Database
import TrigpointAPI

/// A report, or one of its comments.
struct ModerationTarget {
    let reportID: Report.ID
    let reportKey: Int64
    let comment: (key: Int64, id: ReportComment.ID)?

    /// - Parameter isPublished: Whether it must be there for everyone to see, and not only for the user.
    init(
        _ report: Report.ID, comment id: ReportComment.ID?, isPublished: Bool, in access: ProjectAccess,
        _ db: Connection
    ) throws {
        let key = try isPublished ? db.keyOfPublished(report, in: access) : db.keyOfReadable(report, in: access)
        guard try db.value("SELECT subject_key FROM reports WHERE key = \(key)", as: Int64.self) == nil else {
            throw Problem.editConflict("“After” photos are not moderated. Delete them, or black out a part.")
        }
        (reportID, reportKey) = (report, key)
        comment = try id.map { id in
            let isIt: SQL =
                "report_key = \(key) AND comments.id = \(id) AND \(isPublished ? "withheld IS NULL" as SQL : "TRUE")"
            guard let found = try db.comments(where: isIt, limit: 1).first else { throw Problem.noSuchComment }
            return (found.key, id)
        }
    }

    /// In `flags`, where zero stands for the report itself.
    var commentKey: Int64 { comment?.key ?? 0 }
    var unsettledFlags: SQL { "report_key = \(reportKey) AND comment_key = \(commentKey) AND settled_at IS NULL" }

    /// Changes its row if that meets the condition, and says whether it did.
    func update(_ columns: SQL, where condition: SQL, _ db: Connection) throws -> Bool {
        let (table, key): (SQL, Int64) = comment.map { ("comments", $0.key) } ?? ("reports", reportKey)
        guard try db.run("UPDATE \(table) SET \(columns) WHERE key = \(key) AND \(condition)") == 1 else {
            return false
        }
        if comment != nil { try db.countComments(onReport: reportKey) }
        return true
    }

    func record(
        _ ofReport: Event.Action, or ofComment: Event.Action, in access: ProjectAccess, at now: Timestamp,
        _ db: Connection
    ) throws {
        try db.record(
            comment == nil ? ofReport : ofComment, in: access, at: now, report: reportID,
            details: comment.map { [$0.id.description] } ?? [])
    }
}
