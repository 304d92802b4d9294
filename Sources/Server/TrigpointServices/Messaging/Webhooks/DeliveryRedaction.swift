import Database
import Foundation
import TrigpointAPI

// A delivery's body is a copy of a report or a task, with names. Erasure rewrites it, and does not drop it: a receiver
// that was away must still learn that the report has gone.

extension ErasedReports {
    /// A condition on `webhook_deliveries` for those that quote one of the reports, or a round's stop at it.
    var deliveries: SQL {
        """
        is_redacted = \(false) AND key IN (
            SELECT key FROM webhook_deliveries WHERE report_id IN \(ids)
                AND webhook_id IN (SELECT id FROM webhooks WHERE project_key = \(project))
            UNION ALL
            SELECT sent.key FROM tasks JOIN reports ON reports.key = tasks.subject_key, webhook_deliveries AS sent
            WHERE \(stops) AND sent.report_id IS NULL AND sent.created_at BETWEEN tasks.created_at AND reports.erased_at
                AND sent.body LIKE '%' || tasks.id || '%')
        """
    }
}

extension WebhookQueries {
    func redactDeliveries(where condition: SQL) throws {
        for key: Int64 in try db.values("SELECT key FROM webhook_deliveries WHERE \(condition)") {
            let body: String = try db.value("SELECT body FROM webhook_deliveries WHERE key = \(key)") ?? ""
            var message = try JSONDecoder().decode(WebhookMessage.self, from: Data(body.utf8))
            message.data.report = message.data.report?.erased
            message.data.task?.instructions = ""
            message.data.task?.point = nil
            try db.run(
                "UPDATE webhook_deliveries SET body = \(json: message), is_redacted = \(true) WHERE key = \(key)")
        }
    }

    /// Bodies are written with sorted keys, so a person is spelt the same in all of them.
    func replaceInDeliveries(_ person: Person, with standIn: Person, inProjects projects: SQL) throws {
        try db.run(
            """
            UPDATE webhook_deliveries SET body = REPLACE(body, \(json: person), \(json: standIn))
            WHERE webhook_id IN (SELECT id FROM webhooks WHERE project_key IN \(projects))
                AND \(SQL.column("body", contains: person.id.description))
            """)
    }

    /// For accounts whose former names are no longer known.
    func renameDeletedAccounts(inDeliveriesOf access: ProjectAccess) throws {
        let webhooks: SQL = "(SELECT id FROM webhooks WHERE project_key = \(access.key))"
        var named = Set<Person>()
        try db.forEachRow("SELECT body FROM webhook_deliveries WHERE webhook_id IN \(webhooks)") { row in
            for match in try row.next(String.self).matches(of: #/\{"id":"[0-9a-f-]{36}","name":"(?:[^"\\]|\\.)*"\}/#) {
                named.insert(try JSONDecoder().decode(Person.self, from: Data(match.output.utf8)))
            }
        }
        for person in named {
            guard
                let name: String = try db.value(
                    "SELECT name FROM users WHERE id = \(person.id) AND deleted_at IS NOT NULL")
            else { continue }
            try replaceInDeliveries(person, with: Person(id: person.id, name: name), inProjects: "(\(access.key))")
        }
    }
}

extension Report {
    /// Its id, status and times, and nothing that anyone wrote or saw.
    fileprivate var erased: Report {
        let rest = ReportProperties(
            title: "", description: "", status: self.status, form: self.form, formVersion: self.formVersion,
            fields: [:],
            photos: [], author: nil, positionSource: nil, town: nil, takenLocal: nil, utcOffset: nil,
            utcOffsetSource: nil, createdAt: self.createdAt, updatedAt: self.updatedAt, deletedAt: self.deletedAt,
            version: self.version)
        return Report(id: id, position: nil, properties: rest)
    }
}
