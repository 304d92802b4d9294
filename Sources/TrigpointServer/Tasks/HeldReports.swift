import TrigpointAPI

/// What was sent for a task is evidence, and no longer its author's alone.
extension Project {
    /// Whether the user must leave the report as it is, because its task can no longer be answered.
    func holds(_ report: Report) -> Bool { report.task?.state.isEditable == false && !offers(.changeHeldReports) }

    func lets(delete report: Report) -> Bool { report.task == nil || offers(.deleteTaskReports) }

    /// Whether a user who may edit the report may also set its position by hand.
    ///
    /// Where the capture rules forbid that, reviewers can still correct a position, but not in their own answer to a task.
    func lets(_ user: User?, move report: Report) -> Bool {
        if settings.capture.allowsManualPosition { return true }
        return grants(.reviewer) && (report.task == nil || report.author?.id != user?.id)
    }
}

extension Problem {
    static let positionIsFixed = Problem.forbidden(
        "This project does not let you set your report’s position by hand. Ask a reviewer to correct it.")
    static let sentForTask = Problem(
        409, .heldByTask, "Not deleted",
        "This report was sent for a task, so only an owner of the project can delete it.")
    static let withReviewers = Problem(
        409, .heldByTask, "Not changed",
        "This report was sent for a task. It can be changed again only if that is returned.")
}
