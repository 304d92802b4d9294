import Database
import TrigpointAPI

/// A notification to insert for each recipient.
struct NewNotification {
    let kind: InboxItem.Kind
    let action: Event.Action
    /// The status, the place's name or the value at the time of the event, a digest's two counts, or that a task is
    /// late.
    var detail: String?
    var report, comment, task: Int64?
}

extension NotificationQueries {
    /// Notifies the users whom an event concerns, except the user who caused it.
    func notify(of event: ProjectEvent) throws {
        if let report = event.report {
            try notify(of: event.action, aboutReport: report, details: event.details, in: event.access, at: event.time)
        } else if let task = event.task {
            try notify(of: event.action, aboutTask: task, details: event.details, in: event.access, at: event.time)
        }
    }

    func alertReviewers(of access: ProjectAccess, at now: Timestamp) throws {
        try alert([.reviewer, .owner], of: access, to: .moderation, at: now)
    }

    /// Alerts the members who have one of the roles. An alert links to a list, so a member who has an unread alert of
    /// this kind does not get another.
    func alert(_ roles: [Role], of access: ProjectAccess, to kind: InboxItem.Kind, at now: Timestamp) throws {
        let users: SQL = """
            SELECT user_id FROM members WHERE project_key = \(access.key) AND role IN \(list: roles) AND NOT EXISTS (
                SELECT 1 FROM notifications WHERE user_id = members.user_id AND read_at IS NULL
                    AND project_key = \(access.key) AND kind = \(kind))
            """
        try insert(users, NewNotification(kind: kind, action: ""), in: access, at: now)
    }

    private func notify(
        of action: Event.Action, aboutReport id: Report.ID, details: [String], in access: ProjectAccess,
        at now: Timestamp
    ) throws {
        let found: [(Int64, String, Withholding?, String?)] = try db.rows(
            """
            SELECT reports.key, status, withheld, places.name AS place_name
            FROM reports LEFT JOIN places ON places.key = place_key AND kind = \(ReportKind.report)
            WHERE reports.project_key = \(access.key) AND reports.id = \(id)
            """
        ) { try ($0["key"], $0["status"], $0["withheld"], $0["place_name"]) }
        guard let (key, status, withheld, place) = found.first else { return }
        let author: SQL = "SELECT author_id FROM reports WHERE key = \(key)"
        let interested: SQL = "\(author) UNION SELECT user_id FROM sightings WHERE report_key = \(key)"

        switch action {
        case .commentAdded:
            let comment: Int64? = try db.value(
                "SELECT key FROM comments WHERE report_key = \(key) AND id = \(details.first)")
            let others: SQL = "SELECT author_id FROM comments WHERE report_key = \(key) AND deleted_at IS NULL"
            try insert(
                "\(author) UNION \(others)",
                NewNotification(kind: .comment, action: action, report: key, comment: comment),
                in: access, at: now)
        case .reportEdited where details.contains("status"), .updatePosted:
            try insert(
                interested, NewNotification(kind: .status, action: action, detail: status, report: key), in: access,
                at: now)
        case .reportRemoved:
            let reason: String? = try db.value("SELECT COALESCE(removal_reason, '') FROM reports WHERE key = \(key)")
            try insert(
                author, NewNotification(kind: .review, action: action, detail: reason, report: key), in: access, at: now
            )
        case .reportApproved, .reportRejected, .reportNoted, .reportHidden, .reportPublished:
            try insert(author, NewNotification(kind: .review, action: action, report: key), in: access, at: now)
        case .reportCreated where withheld == .pending:
            try alertReviewers(of: access, at: now)
        default: break
        }

        guard let place, withheld == nil, action == .reportCreated || action == .reportPublished else { return }
        let wasNotified: SQL =
            action == .reportCreated
            ? "FALSE" : "EXISTS (SELECT 1 FROM notifications WHERE user_id = follows.user_id AND report_key = \(key))"
        let followers: SQL = """
            SELECT user_id FROM follows
            WHERE place_key = (SELECT place_key FROM reports WHERE key = \(key)) AND NOT \(wasNotified)
            """
        try insert(
            followers, NewNotification(kind: .place, action: action, detail: place, report: key), in: access, at: now)
    }

    private func notify(
        of action: Event.Action, aboutTask id: FieldTask.ID, details: [String], in access: ProjectAccess,
        at now: Timestamp
    ) throws {
        let key: Int64? = try db.value("SELECT key FROM tasks WHERE project_key = \(access.key) AND id = \(id)")
        let users: SQL
        switch action {
        // A round sends one notification, for its first stop.
        case .taskCreated: users = "SELECT assignee_id FROM tasks WHERE key = \(key) AND COALESCE(stop, 1) = 1"
        case .taskEdited where details.contains("due"), .taskReassigned, .taskAccepted, .taskDeclined, .taskReturned,
            .taskWithdrawn, .taskReopened, .taskReminded:
            users = "SELECT assignee_id FROM tasks WHERE key = \(key)"
        case .taskProvided:
            users = """
                SELECT actor_id FROM events
                WHERE project_key = \(access.key) AND task_id = \(id) AND action = \(Event.Action.taskCreated)
                """
        default: return
        }
        let today = access.project.zone.localTime(at: now).date
        let isLate =
            try action == .taskReminded && db.exists("SELECT 1 FROM tasks WHERE key = \(key) AND due < \(today)")
        try insert(
            users,
            NewNotification(kind: .task, action: action, detail: isLate ? NotificationWording.overdue : nil, task: key),
            in: access, at: now)
    }

    func insert(_ users: SQL, _ notification: NewNotification, in access: ProjectAccess, at now: Timestamp)
        throws
    {
        let inserted: [(key: Int64, user: User.ID)] = try db.rows(
            """
            INSERT INTO notifications (user_id, project_key, kind, action, detail, actor_id, report_key, comment_key,
                task_key, created_at)
            SELECT id, \(access.key), \(notification.kind), \(notification.action), \(notification.detail), \(access.user?.id), \(notification.report),
                \(notification.comment), \(notification.task), \(now)
            FROM users WHERE id IN (\(users)) AND deleted_at IS NULL AND deactivated_at IS NULL
                AND id <> \(access.user?.id.description ?? "")
            RETURNING key, user_id
            """
        ) { try ($0["key"], $0["user_id"]) }
        for (key, user) in inserted {
            if notification.kind == .task, notification.action != .taskProvided {
                try enqueueTaskNews(notification: key, to: user, in: access, at: now)
            } else {
                try enqueueDeliveries(notification: key, of: notification.kind, to: user, at: now)
            }
        }
    }
}
