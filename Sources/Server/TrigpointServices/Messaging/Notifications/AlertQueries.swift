import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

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
            let title = form[rule.field]?.title ?? rule.field.asLabel
            func tell(_ users: [User.ID]) throws -> Int {
                try users.count { try self.tell($0, of: rule, titled: title, in: record, for: event) }
            }
            // A safety stop must reach someone, also when the chosen people have left.
            if try tell(rule.recipients.map(\.id)) == 0, event.access.project.settings.isSample != true {
                _ = try tell(
                    db.values(
                        "SELECT user_id FROM members WHERE project_key = \(event.access.key) AND role = \(Role.owner)"))
            }
        }
    }

    /// Returns false if the user may not see the value: an alert must not tell anyone what their role hides.
    private func tell(
        _ user: User.ID, of rule: AlertRule, titled title: String, in record: ReportRecord, for event: ProjectEvent
    ) throws -> Bool {
        guard let reader = try db.projects.membership(of: user, inProject: event.access.key),
            try db.exists("SELECT 1 FROM reports WHERE \(reader.listedReports(among: [record.id]))"),
            let report = try db.reports.list(withKeys: [record.key], in: reader).first, report.fields[rule.field] != nil
        else { return false }
        let note = report.properties.description.asLine(maxLength: 200).nonEmpty?.quoted
        let detail = ["\(title): \(rule.value)", report.job?.label, note].compactMap(\.self).joined(separator: ", ")
        try db.notifications.insert(
            "SELECT \(user)",
            NewNotification(kind: .alert, action: event.action, detail: detail, report: record.key.number),
            in: event.access, at: event.time)
        return true
    }

    /// Adds a rule that names nobody, and so tells the owners.
    @discardableResult func insert(_ alert: Preset.Alert, id: AlertRule.ID = .init(), inProject key: ProjectKey) throws
        -> Int64?
    {
        try db.value(
            "INSERT INTO alert_rules (project_key, id, field, value) VALUES (\(key), \(id), \(alert.field), \(alert.value)) RETURNING key"
        )
    }

    func remove(_ user: User, fromAllIn access: ProjectAccess) throws {
        try db.run(
            "DELETE FROM alert_recipients WHERE user_id = \(user.id) AND rule_key IN (SELECT key FROM alert_rules WHERE project_key = \(access.key))"
        )
    }

    func list(in access: ProjectAccess) throws -> [AlertRule] {
        try db.rows(
            "SELECT key, id, field, value FROM alert_rules WHERE project_key = \(access.key) ORDER BY field, value, id"
        ) {
            try AlertRule(
                id: $0["id"], field: $0["field"], value: $0["value"],
                recipients: recipients(ofRule: $0["key", as: Int64.self]))
        }
    }

    func recipients(ofRule key: Int64?) throws -> [Person] {
        try db.members.people(
            among:
                "SELECT user_id FROM alert_recipients JOIN users ON id = user_id WHERE rule_key = \(key) AND deactivated_at IS NULL"
        )
    }

    func delete(_ id: AlertRule.ID, in access: ProjectAccess) throws {
        let rule: SQL = "alert_rules WHERE project_key = \(access.key) AND id = \(id)"
        try db.run("DELETE FROM alert_recipients WHERE rule_key IN (SELECT key FROM \(rule))")
        try db.run("DELETE FROM \(rule)")
    }

    /// Returns the value as reports store it. One that no report can have is refused, because it would never alert.
    func validValue(of draft: AlertDraft, in access: ProjectAccess) throws -> String {
        let fields = try db.forms.current(in: access).forms.compactMap { $0[draft.field] }
        guard let first = fields.first else { throw Problem.invalid("field", "must be a field of the project’s forms") }
        let text = try draft.value.validLine("value", maxLength: TextLimit.title, required: true)
        if let choice = fields.flatMap(\.choices).first(where: { $0.searchKey == text.searchKey }) { return choice }
        do { return try first.read(.text(text))?.entries.first ?? text } catch { throw Problem.invalid("value", error) }
    }

    func requireSight(of field: String, for user: User.ID, in access: ProjectAccess) throws {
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
