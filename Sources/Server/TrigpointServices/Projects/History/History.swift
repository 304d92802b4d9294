import Database
import Foundation
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// A project's append-only history. Events hold ids, so that a person's details can be erased apart from them.
package struct History: Sendable {
    let store: Store

    package func events(
        in slug: String, about report: Report.ID?, _ page: PageRequest, as caller: Caller
    ) async throws -> Page<Event> {
        try await store.read { db in
            let access = try db.projects.find(slug, for: caller, needing: report == nil ? .reviewer : .viewer)
            let isAbout: SQL? = try report.map { "report_id = \(try db.reports.find($0, in: access).id)" }
            return try db.events.list(where: isAbout ?? "TRUE", in: access, page)
        }
    }
}

extension Connection {
    package var events: EventQueries { EventQueries(db: self) }
}

/// The queries for a project's history.
package struct EventQueries {
    let db: Connection

    /// Returns a page of the matching events, newest first.
    package func list(where condition: SQL, in access: ProjectAccess, _ page: PageRequest) throws -> Page<Event> {
        let isListed: SQL =
            "events.project_key = \(access.key) AND \(condition) AND \(try page.isBelowCursor("events.key"))"
        // An edit holds the old and the new values of up to a hundred fields.
        let sizes: [Int] = try db.values(
            "SELECT \(db.bytes(in: "changes")) FROM events WHERE \(isListed) ORDER BY events.key DESC LIMIT \(page.limit)"
        )
        let page = page.fitting(sizes.map(PageRequest.roundedSize))
        let found = try db.rows(
            """
            SELECT events.key, action, occurred_at, actor.id AS actor_id, actor.name AS actor_name, report_id,
                member.id AS member_id, member.name AS member_name, details,
                \(access.realName(in: "actor")) AS actor_real_name, \(access.realName(in: "member")) AS member_real_name,
                tasks.id AS task_id, tasks.name AS task_name, tasks.state AS task_state, changes,
                CASE WHEN changes IS NOT NULL THEN (
                    SELECT COUNT(*) FROM reports WHERE reports.project_key = events.project_key
                        AND reports.id = events.report_id AND \(access.managedReports)) END AS manages_report
            FROM events
            LEFT JOIN users AS actor ON actor.id = actor_id AND \(access.mayIdentify(usersIn: "actor"))
            LEFT JOIN users AS member ON member.id = member_id AND \(access.mayIdentify(usersIn: "member"))
            LEFT JOIN tasks ON tasks.project_key = events.project_key AND tasks.id = task_id
            WHERE \(isListed)
            ORDER BY events.key DESC LIMIT \(page.rowsToFetch)
            """
        ) { row in
            let key: Int64 = try row["key"]
            var event = try Event(
                action: row["action"], at: row["occurred_at"],
                actor: row.person("actor_id", "actor_name", "actor_real_name"),
                reportID: row["report_id"], member: row.person("member_id", "member_name", "member_real_name"),
                details: row.json("details"), task: row.task())
            let stored = try row["changes", as: String?.self]
            let seesPrivateFields = try row["manages_report", as: Int?.self] == 1
            event.changes = try stored.map { try JSONDecoder().decode([ChangedValue].self, from: Data($0.utf8)) }?
                .filter { seesPrivateFields || $0.key != "fields" || !access.isPrivate(field: $0.entry ?? "") }
            return (key: key, event: event)
        }
        return page.page(of: found, key: \.key, item: { access.hidingMembers(in: $0.event) })
    }
}
