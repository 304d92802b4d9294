import Database
import Subprocess
import TrigpointAPI
import TrigpointStore

/// Keeps the rules that tell chosen members at once when a report gets a chosen value.
package struct Alerts: Sendable {
    static let maxRules = 50
    static let maxRecipients = 50

    let store: Store

    package func rules(of slug: String, as caller: Caller) async throws -> [AlertRule] {
        try await store.read { try $0.alerts.list(in: $0.projects.find(slug, for: caller, needing: .owner)) }
    }

    package func put(_ draft: AlertDraft, id: AlertRule.ID, in slug: String, as caller: Caller) async throws
        -> AlertRule
    {
        try await store.write { db, now in
            let access = try db.projects.find(slug, for: caller, needing: .owner)
            let value = try db.alerts.validValue(of: draft, in: access)
            let recipients = try db.members.users(
                named: draft.recipients, as: "recipients", upTo: Self.maxRecipients, in: access)
            guard !recipients.isEmpty else { throw Problem.invalid("recipients", "must name at least one member") }
            for user in recipients { try db.alerts.requireSight(of: draft.field, for: user, in: access) }
            try db.alerts.delete(id, in: access)
            guard try db.alerts.list(in: access).count < Self.maxRules else {
                throw Problem.limitReached("A project can have \(Self.maxRules) alerts.")
            }
            let key: Int64? = try db.value(
                "INSERT INTO alert_rules (project_key, id, field, value) VALUES (\(access.key), \(id), \(draft.field), \(value)) RETURNING key"
            )
            for user in recipients {
                try db.run("INSERT INTO alert_recipients (rule_key, user_id) VALUES (\(key), \(user))")
            }
            try db.events.emit(.projectEdited, in: access, at: now, details: ["alerts"])
            return AlertRule(
                id: id, field: draft.field, value: value, recipients: try db.alerts.recipients(ofRule: key))
        }
    }

    package func delete(_ id: AlertRule.ID, in slug: String, as caller: Caller) async throws {
        try await store.write { db, now in
            let access = try db.projects.find(slug, for: caller, needing: .owner)
            try db.alerts.delete(id, in: access)
            try db.events.emit(.projectEdited, in: access, at: now, details: ["alerts"])
        }
    }
}

extension Connection {
    var alerts: AlertQueries { AlertQueries(db: self) }
}

/// The queries for alerts.
struct AlertQueries {
    let db: Connection

    /// Alerts those who are to know of a value that a report has just got.
    func raise(for event: ProjectEvent) throws {
        guard let id = event.report, event.action == .reportCreated || event.action == .reportEdited else { return }
        let rules = try list(in: event.access)
        guard !rules.isEmpty,
            let record = try db.reports.records(
                where: "reports.project_key = \(event.access.key) AND reports.id = \(id)"
            ).first
        else { return }
        let form = try db.forms.form(describing: record, in: event.access)
        for rule in rules where rule.matches(record.fields[rule.field]) {
            let change = event.changes.first { $0.key == "fields" && $0.entry == rule.field }
            guard event.action == .reportCreated || change.map({ !rule.matches($0.old) }) == true else { continue }
            for person in rule.recipients {
                // An alert must not tell anyone what their role hides.
                guard let reader = try db.projects.membership(of: person.id, inProject: event.access.key),
                    try db.exists("SELECT 1 FROM reports WHERE \(reader.listedReports(among: [id]))"),
                    let report = try db.reports.list(withKeys: [record.key], in: reader).first,
                    report.fields[rule.field] != nil
                else { continue }
                let value = "\(form[rule.field]?.title ?? rule.field.asLabel): \(rule.value)"
                let note = report.properties.description.asLine(maxLength: 200).nonEmpty?.quoted
                let detail = [value, report.job?.label, note].compactMap(\.self).joined(separator: ", ")
                try db.notifications.insert(
                    "SELECT \(person.id)",
                    NewNotification(kind: .alert, action: event.action, detail: detail, report: record.key.number),
                    in: event.access, at: event.time)
            }
        }
    }

    func remove(_ user: User, fromAllIn access: ProjectAccess) throws {
        try db.run(
            "DELETE FROM alert_recipients WHERE user_id = \(user.id) AND rule_key IN (SELECT key FROM alert_rules WHERE project_key = \(access.key))"
        )
    }

    fileprivate func list(in access: ProjectAccess) throws -> [AlertRule] {
        try db.rows(
            "SELECT key, id, field, value FROM alert_rules WHERE project_key = \(access.key) ORDER BY field, value, id"
        ) {
            try AlertRule(
                id: $0["id"], field: $0["field"], value: $0["value"],
                recipients: recipients(ofRule: $0["key", as: Int64.self]))
        }
    }

    fileprivate func recipients(ofRule key: Int64?) throws -> [Person] {
        try db.members.people(among: "SELECT user_id FROM alert_recipients WHERE rule_key = \(key)")
    }

    fileprivate func delete(_ id: AlertRule.ID, in access: ProjectAccess) throws {
        let rule: SQL = "alert_rules WHERE project_key = \(access.key) AND id = \(id)"
        try db.run("DELETE FROM alert_recipients WHERE rule_key IN (SELECT key FROM \(rule))")
        try db.run("DELETE FROM \(rule)")
    }

    /// Returns the value as reports store it. One that no report can have is refused, because it would never alert.
    fileprivate func validValue(of draft: AlertDraft, in access: ProjectAccess) throws -> String {
        let fields = try db.forms.current(in: access).forms.compactMap { $0[draft.field] }
        guard let first = fields.first else { throw Problem.invalid("field", "must be a field of the project’s forms") }
        let text = try draft.value.validLine("value", maxLength: TextLimit.title, required: true)
        if let choice = fields.flatMap(\.choices).first(where: { $0.searchKey == text.searchKey }) { return choice }
        do { return try first.read(.text(text))?.entries.first ?? text } catch { throw Problem.invalid("value", error) }
    }

    fileprivate func requireSight(of field: String, for user: User.ID, in access: ProjectAccess) throws {
        guard let reader = try db.projects.membership(of: user, inProject: access.key), !reader.grants(.reviewer),
            reader.isPrivate(field: field) || reader.seesOnlyOwnReports
        else { return }
        throw Problem.invalid(
            "recipients",
            "must be able to see that value in other people’s reports, which \((reader.user?.name ?? "").quoted) cannot"
        )
    }
}

extension AlertRule {
    fileprivate func matches(_ given: FieldValue?) -> Bool {
        given?.entries.contains { $0.searchKey == value.searchKey } == true
    }
}
