import Database
import TrigpointAPI
import TrigpointCommon

/// A report, or one of its comments.
struct ModerationTarget {
    let reportID: Report.ID
    let reportKey: ReportKey
    let comment: (key: Int64, id: ReportComment.ID)?

    /// - Parameter isPublished: Whether the target must be published, and not merely readable by this user.
    init(
        _ report: Report.ID, comment id: ReportComment.ID?, isPublished: Bool, in access: ProjectAccess,
        _ db: Connection
    ) throws {
        let key =
            try isPublished
            ? db.reports.keyOfPublished(report, in: access) : db.reports.keyOfReadable(report, in: access)
        guard try db.value("SELECT kind FROM reports WHERE key = \(key)") == ReportKind.report else {
            throw Problem.editConflict("“After” photos are not moderated. Delete them, or black out a part.")
        }
        (reportID, reportKey) = (report, key)
        comment = try id.map { id in
            let isThisComment: SQL =
                "report_key = \(key) AND comments.id = \(id) AND \(isPublished ? "withheld IS NULL" as SQL : "TRUE")"
            guard let found = try db.comments.list(where: isThisComment, limit: 1).first else {
                throw Problem.noSuchComment
            }
            return (found.key, id)
        }
    }

    /// The value of `flags.comment_key`, where zero means the report itself.
    var commentKey: Int64 { comment?.key ?? 0 }
    var unsettledFlags: SQL { "report_key = \(reportKey) AND comment_key = \(commentKey) AND settled_at IS NULL" }

    /// Hides the target, or shows it again if `state` is nil, provided its row meets the condition. Returns whether the
    /// row was updated.
    func setWithheld(
        _ state: Withholding?, where condition: SQL, in access: ProjectAccess, at now: Timestamp, _ db: Connection
    ) throws -> Bool {
        guard let comment else {
            return try db.reportWriter.update(reportKey, [.withheld(state)], where: condition, in: access, at: now)
        }
        let count = try db.run("UPDATE comments SET withheld = \(state) WHERE key = \(comment.key) AND \(condition)")
        try db.reportWriter.countComments(onReport: reportKey)
        return count == 1
    }

    /// Records that a reviewer has cleared the target, if its row meets the condition. Flags then no longer hide it.
    func markCleared(where condition: SQL, in access: ProjectAccess, at now: Timestamp, _ db: Connection) throws {
        if let comment {
            try db.run("UPDATE comments SET is_cleared = \(true) WHERE key = \(comment.key) AND \(condition)")
        } else {
            try db.reportWriter.update(reportKey, [.cleared(true)], where: condition, in: access, at: now)
        }
    }

    func emit(
        _ ofReport: Event.Action, or ofComment: Event.Action, in access: ProjectAccess, at now: Timestamp,
        _ db: Connection
    ) throws {
        try db.events.emit(
            comment == nil ? ofReport : ofComment, in: access, at: now, report: reportID,
            details: comment.map { [$0.id.description] } ?? [])
    }
}
