import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// Reminds assignees of unanswered tasks, once before the due date and once after it.
package struct Reminders: Sendable {
    /// The hour of the project's day from which reminders go.
    private static let hour = 7
    private static let notice = Duration.days(3)
    /// Nobody is reminded of a task that is longer overdue than this, as after an upgrade or an import.
    private static let patience = Duration.days(7)

    let store: Store

    /// Sends the reminders that are due. Any number of servers can call this at any time.
    package func sendDue() async throws {
        let projects = try await store.read { db in
            try db.projects.systemAccessToAll(
                where: "deleted_at IS NULL AND key IN (SELECT project_key FROM task_counts)")
        }
        for access in projects where access.project.has(.tasks) && access.project.settings.isSample != true {
            try await send(in: access, at: store.clock())
        }
    }

    private func send(in access: ProjectAccess, at now: Timestamp) async throws {
        func day(_ offset: Duration) -> CalendarDate { access.project.zone.localTime(at: now + offset).date }
        guard access.project.zone.localTime(at: now).hour >= Self.hour else { return }
        let stage: SQL = "CASE WHEN due < \(day(.zero)) THEN 2 ELSE 1 END"
        // Someone who has just been given a task needs no reminder yet.
        let isDue: SQL = """
            \(TaskListing.isUnanswered) AND \(TaskListing.dueDate) BETWEEN \(day(Self.patience * -1)) AND \(day(Self.notice))
                AND \(TaskQueries.hasMember) AND reminders < \(stage) AND (created_at < \(now + .days(-1)) OR due < \(day(.zero)) AND created_at < \(now + .hours(-6)))
            """
        let people: [User.ID] = try await store.read {
            try $0.values(
                "SELECT DISTINCT \(unindexed: "assignee_id") FROM tasks WHERE project_key = \(access.key) AND \(isDue)")
        }
        // One transaction for each person, so that they get one mail.
        for person in people {
            try await store.write { db, now in
                let tasks: [FieldTask.ID] = try db.values(
                    """
                    UPDATE tasks SET reminders = \(stage)
                    WHERE project_key = \(access.key) AND assignee_id = \(person) AND \(unindexed: "(\(isDue))") RETURNING id
                    """)
                for task in tasks { try db.events.emit(.taskReminded, in: access, at: now, task: task, member: person) }
            }
        }
    }
}
