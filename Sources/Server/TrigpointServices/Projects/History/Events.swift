import Database
import TrigpointAPI

/// Something that has just happened in a project.
struct ProjectEvent {
    let action: Event.Action
    /// The project, and who acted in it.
    let access: ProjectAccess
    let time: Timestamp
    let report: Report.ID?
    let task: FieldTask.ID?
    let member: User.ID?
    let details: [String]
    let changes: [ChangedValue]

    /// The side effects of an event. They run in this order, in the event's transaction.
    ///
    /// A handler may emit further events. Those are handled completely before the next handler runs.
    static let handlers: [@Sendable (Connection, ProjectEvent) throws -> Void] = [
        { db, event in try db.notifications.notify(of: event) },
        { db, event in try db.alerts.raise(for: event) },
        { db, event in try db.routing.route(after: event) },
        { db, event in try db.followers.tell(of: event) },
        { db, event in try db.wards.update(after: event) },
        { db, event in try db.addresses.lookUp(after: event) },
        { db, event in try db.webhooks.enqueue(for: event) },
        { db, event in try db.rounds.updateStop(after: event) },
        { db, event in try db.duplicates.promote(after: event) },
        { db, event in try db.tasks.checkAgain(after: event) },
    ]
}

extension EventQueries {
    /// Records an event in the history, and then runs `ProjectEvent.handlers`.
    ///
    /// Call it after the change, in the same transaction, because handlers read the report or task as it now is.
    package func emit(
        _ action: Event.Action, in access: ProjectAccess, at now: Timestamp, report: Report.ID? = nil,
        task: FieldTask.ID? = nil, member: User.ID? = nil, details: [String] = [], changes: [ChangedValue] = []
    ) throws {
        let event = ProjectEvent(
            action: action, access: access, time: now, report: report, task: task, member: member, details: details,
            changes: changes)
        try record(event)
        for handle in ProjectEvent.handlers { try handle(db, event) }
    }

    /// Appends an event to the history, and does nothing else.
    private func record(_ event: ProjectEvent) throws {
        let changes: SQL = event.changes.isEmpty ? "NULL" : try "\(json: event.changes)"
        try db.run(
            """
            INSERT INTO events (project_key, action, occurred_at, actor_id, report_id, task_id, member_id, details,
                changes, report_status)
            VALUES (\(event.access.key), \(event.action), \(event.time), \(event.access.user?.id), \(event.report),
                \(event.task), \(event.member), \(json: event.details), \(changes),
                (SELECT status FROM reports WHERE project_key = \(event.access.key) AND id = \(event.report)))
            """)
    }
}
