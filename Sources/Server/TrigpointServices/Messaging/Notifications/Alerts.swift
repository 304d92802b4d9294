import Database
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
            for rule in try db.alerts.list(in: access)
            where rule.id == id || (rule.field == draft.field && rule.value == value && rule.recipients.isEmpty) {
                try db.alerts.delete(rule.id, in: access)
            }
            guard try db.alerts.list(in: access).count < Self.maxRules else {
                throw Problem.limitReached("A project can have \(Self.maxRules) alerts.")
            }
            let key = try db.alerts.insert(
                Preset.Alert(field: draft.field, value: value), id: id, inProject: access.key)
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
