import Database
import Foundation
import TrigpointAPI

/// A project's append-only history. Events hold ids, so that a person's details can be erased apart from them.
struct History: Sendable {
    let store: Store

    func events(
        in slug: String, about report: Report.ID?, _ page: PageRequest, as caller: Caller
    ) async throws -> Page<Event> {
        try await store.read { db in
            let access = try db.project(slug, for: caller, needing: report == nil ? .reviewer : .viewer)
            let isAbout: SQL? = try report.map { "report_id = \(try db.report($0, in: access).id)" }
            return try db.events(where: isAbout ?? "TRUE", in: access, page)
        }
    }
}

extension Connection {
    /// Newest first.
    func events(where condition: SQL, in access: ProjectAccess, _ page: PageRequest) throws -> Page<Event> {
        let isBelowCursor = try page.isBelowCursor("events.key")
        let found = try rows(
            """
            SELECT events.key, action, occurred_at, actor.id, actor.name, report_id, member.id, member.name, details,
                tasks.id, tasks.name, tasks.state, changes,
                CASE WHEN changes IS NOT NULL THEN (
                    SELECT COUNT(*) FROM reports WHERE reports.project_key = events.project_key
                        AND reports.id = events.report_id AND \(access.managedReports)) END
            FROM events
            LEFT JOIN users AS actor ON actor.id = actor_id AND \(access.mayIdentify(usersIn: "actor"))
            LEFT JOIN users AS member ON member.id = member_id AND \(access.mayIdentify(usersIn: "member"))
            LEFT JOIN tasks ON tasks.project_key = events.project_key AND tasks.id = task_id
            WHERE events.project_key = \(access.key) AND \(condition) AND \(isBelowCursor)
            ORDER BY events.key DESC LIMIT \(page.rowsToFetch)
            """
        ) { row in
            let key: Int64 = try row.next()
            var event = try Event(
                action: row.next(), at: row.next(), actor: row.nextPerson(), reportID: row.next(),
                member: row.nextPerson(), details: row.nextJSON(), task: row.nextTask())
            let (stored, seesPrivateParts) = try (row.next(String?.self), row.next(Int?.self) == 1)
            event.changes = try stored.map { try JSONDecoder().decode([ChangedValue].self, from: Data($0.utf8)) }?
                .filter { seesPrivateParts || $0.key != "fields" || !access.isPrivate(field: $0.entry ?? "") }
            return (key: key, event: event)
        }
        return page.page(of: found, key: \.key, item: { access.hidingMembers(in: $0.event) })
    }

    /// Adds to the history, in the transaction that makes the change. Call it last: webhooks get the report as it is.
    func record(
        _ action: Event.Action, in access: ProjectAccess, at now: Timestamp, report: Report.ID? = nil,
        task: FieldTask.ID? = nil, member: User.ID? = nil, details: [String] = [], changes: [ChangedValue] = []
    ) throws {
        let values: SQL = changes.isEmpty ? "NULL" : try "\(json: changes)"
        try run(
            """
            INSERT INTO events (project_key, action, occurred_at, actor_id, report_id, task_id, member_id, details,
                changes, report_status)
            VALUES (\(access.key), \(action), \(now), \(access.user?.id), \(report), \(task), \(member),
                \(json: details), \(values),
                (SELECT status FROM reports WHERE project_key = \(access.key) AND id = \(report)))
            """)
        if let report { try remap(report: report, in: access) }
        try notify(of: action, in: access, at: now, report: report, task: task, details: details)
        try passOn(action, in: access, at: now, report: report, task: task, member: member, details: details)
        guard let report else { return }
        try updateStop(for: report, in: access, at: now)
        if [.reportDeleted, .reportRemoved].contains(action) { try promoteDuplicate(of: report, in: access, at: now) }
    }
}
