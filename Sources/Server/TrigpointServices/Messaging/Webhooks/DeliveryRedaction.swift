import Database
import Foundation
import TrigpointAPI

// A delivery's body contains a copy of a report or a task, with people's names. Erasure redacts the body instead of
// deleting the delivery, because a receiver that was offline must still learn that the report is gone.

extension ErasedReports {
    /// A condition on `webhook_deliveries` that matches unredacted ones about an erased report or its stop in a round.
    var deliveries: SQL {
        """
        is_redacted = \(false) AND key IN (
            SELECT key FROM webhook_deliveries WHERE report_id IN \(ids)
                AND webhook_id IN (SELECT id FROM webhooks WHERE project_key = \(project))
            UNION ALL
            SELECT sent.key FROM tasks JOIN reports ON reports.key = tasks.subject_key, webhook_deliveries AS sent
            WHERE \(cleanUpStops) AND sent.report_id IS NULL AND sent.created_at BETWEEN tasks.created_at AND reports.erased_at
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

    /// Replaces a person in stored bodies as text. This works because bodies are encoded with sorted keys.
    func replaceInDeliveries(
        _ person: Person, with replacement: Person, inProjects projects: SQL, where condition: SQL = "TRUE"
    ) throws {
        try db.run(
            """
            UPDATE webhook_deliveries SET body = REPLACE(body, \(json: person), \(json: replacement))
            WHERE \(condition)
                AND \(unindexed: "webhook_id") IN (SELECT id FROM webhooks WHERE project_key IN \(projects))
                AND \(SQL.column("body", contains: person.id.description))
            """)
    }

    /// Replaces the names of deleted accounts in stored bodies. Their former names are unknown, so it scans for them.
    func renameDeletedAccounts(inDeliveriesOf access: ProjectAccess) throws {
        let webhooks: SQL = "(SELECT id FROM webhooks WHERE project_key = \(access.key))"
        var named = Set<Person>()
        try db.forEachRow("SELECT body FROM webhook_deliveries WHERE webhook_id IN \(webhooks)") { row in
            let body: String = try row["body"]
            for match in body.matches(of: #/\{"id":"[0-9a-f-]{36}","name":"(?:[^"\\]|\\.)*"\}/#) {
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
    /// A copy with only the id, status, form, version and times: no text, photos, position or author.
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
