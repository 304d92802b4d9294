import Database
import TrigpointAPI
import TrigpointCommon

// In a project that reviews reports, the decision on a task also applies to the reports that were sent for it.

extension ProjectSettings {
    /// Whether a report's status conflicts with the state of its task, and so is not allowed.
    ///
    /// A status that an owner has added, such as “paid”, is not a decision, so it never conflicts.
    package func status(_ status: String, contradicts state: TaskState?) -> Bool {
        guard let review, let state else { return false }
        let isApproval = status == review.approved
        let isRejection = status == review.rejected || !isApproval && meaning(of: status) == .rejected
        return switch state {
        case .accepted: isRejection || status == waitingStatus
        case .declined: isApproval || status == waitingStatus
        case .new, .open, .provided, .returned: isApproval || isRejection
        case .withdrawn: false
        }
    }
}

extension TaskState {
    static let decided = allCases.filter { $0.decision != nil }

    /// The review action that this state implies for the task's reports. Nil unless it is accepted or declined.
    var decision: Review.Action? { self == .accepted ? .approve : self == .declined ? .reject : nil }
}

extension ProjectDetails {
    func requireAgreement(of status: String, withTaskOf report: ReportRecord) throws(Problem) {
        guard let task = report.task, settings.status(status, contradicts: task.state) else { return }
        let cause = task.state.decision == nil ? "Decide on the task instead." : "That task has been \(task.state)."
        throw Problem(
            409, .heldByTask, "Not changed",
            "This report was sent for the task \(task.name.quoted), so it cannot become \(status.quoted). \(cause)")
    }
}

extension ProjectAccess {
    /// A condition on `reports` that matches those whose status conflicts with their task, if it is in `state`.
    ///
    /// Pass only a decided state. An undecided task may hold a report that was reviewed before it was attached.
    func contradicts(taskThatIs state: TaskState) -> SQL {
        let statuses = project.settings.statuses.filter { project.settings.status($0, contradicts: state) }
        return """
            task_key IN (SELECT key FROM tasks WHERE project_key = \(key) AND state = \(state))
                AND erased_at IS NULL AND \(unindexed: "status") IN \(list: statuses)
            """
    }
}

extension TaskQueries {
    /// Finds reports that conflict with their decided task, and applies its decision. The history records the change.
    func repairReports(in access: ProjectAccess, at now: Timestamp) throws {
        for state in TaskState.decided {
            guard let status = state.decision.flatMap(access.project.settings.status(after:)) else { continue }
            let ids: [Report.ID] = try db.values(
                "SELECT id FROM reports WHERE \(access.contradicts(taskThatIs: state))")
            for id in ids {
                try db.reports.setStatus(status, to: db.reports.record(id, in: access), in: access.asSystem(), at: now)
            }
        }
    }

    /// Applies a task's decision to its reports, including those in the bin, because they may be restored.
    func decideReports(
        of stored: StoredTask, as action: Review.Action, text: String, in access: ProjectAccess, at now: Timestamp
    ) throws {
        let settings = access.project.settings
        guard let decided = settings.status(after: action) else { return }
        let ids: [Report.ID] = try db.values(
            "SELECT id FROM reports WHERE task_key = \(stored.key) AND erased_at IS NULL ORDER BY key"
        )
        for id in ids {
            let report = try db.reports.record(id, in: access)
            // Duplicates and “after” photos keep the status that says what they are.
            guard report.status != decided,
                settings.isOpen(report.status) || settings.status(report.status, contradicts: report.task?.state)
            else { continue }
            // The text is meant for the current assignee, so reports by an earlier assignee do not get it.
            let isByAssignee = report.authorID == stored.task.assignee.id
            let message = isByAssignee ? text : action == .reject ? "The task was declined." : ""
            let review = try NewReview(id: nil, action: action, text: message, in: access.project)
            try db.reviews.store(review, on: report, in: access, at: now)
        }
    }

    /// Throws if a change to the project's statuses would make a report conflict with its task.
    func requireTasksToAgree(with new: ProjectSettings, replacements: [String: String], in access: ProjectAccess) throws
    {
        let pairs: [(state: TaskState, status: String, task: String)] = try db.rows(
            """
            SELECT state, status, MIN(tasks.name) AS task_name FROM tasks JOIN reports ON task_key = tasks.key
            WHERE tasks.project_key = \(access.key) GROUP BY state, status ORDER BY state, status
            """
        ) { try ($0["state"], $0["status"], $0["task_name"]) }
        for (state, status, task) in pairs
        where new.status(replacements[status] ?? status, contradicts: state)
            && !access.project.settings.status(status, contradicts: state)
        {
            throw Problem.invalid(
                "statuses",
                "would make reports that are \(status.quoted) contradict their task, such as \(task.quoted). "
                    + "Give those reports another status first")
        }
    }
}
