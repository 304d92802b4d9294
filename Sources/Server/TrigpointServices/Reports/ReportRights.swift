import TrigpointAPI
import TrigpointCommon

/// Who may do what to a report.
extension ProjectRights {
    var canChangeHeldReports: Bool { grants(.reviewer) }
    var canDeleteTaskReports: Bool { grants(.owner) }
    var canEraseReports: Bool { grants(.owner) || countsAsAuthor && !project.has(.keepsRecords) }

    /// Whether the user is a reviewer or the report's author. Only they see its private parts.
    package func lets(_ user: User?, change report: some ReportState) -> Bool {
        grants(.reviewer) || countsAsAuthor && report.authorID == user?.id
    }

    /// Whether the report is an approved record, which only reviewers may change.
    package func isLocked(_ report: some ReportState) -> Bool {
        project.has(.keepsRecords) && !grants(.reviewer) && report.status == project.settings.review?.approved
            && report.deletedAt == nil
    }

    /// Whether the user may not change the report, because it is evidence for a task that has been answered.
    package func isHeldByTask(_ report: some ReportState) -> Bool {
        report.task?.state.isEditable == false && !canChangeHeldReports
    }

    /// Whether a user who may change the report may also erase its documents.
    package func lets(eraseDocumentOf report: some ReportState) -> Bool {
        grants(.owner) || !project.has(.keepsRecords) || report.status != project.settings.review?.approved
    }

    package func lets(delete report: some ReportState) -> Bool { report.task == nil || canDeleteTaskReports }

    /// Whether a user who may edit the report may also set its position by hand.
    ///
    /// Where the capture rules forbid that, reviewers can still correct a position, but not in their own answer to a task.
    package func lets(_ user: User?, move report: some ReportState) -> Bool {
        if project.settings.capture.allowsManualPosition { return true }
        return grants(.reviewer) && (report.task == nil || report.authorID != user?.id)
    }

    package func lets(_ user: User?, erase report: some ReportState) -> Bool {
        grants(.owner) || canEraseReports && report.authorID == user?.id && report.task == nil
    }
}

extension Problem {
    static let positionIsFixed = Problem.forbidden(
        "This project does not let you set your report’s position by hand. Ask a reviewer to correct it.")
    static let sentForTask = Problem(
        409, .heldByTask, "Not deleted",
        "This report was sent for a task, so only an owner of the project can delete it.")
    static let reportHeldByTask = Problem(
        409, .heldByTask, "Not changed",
        "This report was sent for a task. It can be changed again only if that is returned.")
    package static let locked = Problem(
        409, .locked, "Not changed", "This report has been approved, so only a reviewer can change or delete it."
    ).because("locked")
}
