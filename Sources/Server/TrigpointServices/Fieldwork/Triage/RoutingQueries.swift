import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointCore

extension Connection {
    var routing: RoutingQueries { RoutingQueries(db: self) }
}

/// The queries for sending reports to crews, and for the rules and templates of triage.
struct RoutingQueries {
    private static let (maxRules, maxTemplates) = (500, 50)

    private static let usualTemplates = [
        UpdateTemplate(name: "Booked in", text: "Thank you. We have booked a crew to clear this."),
        UpdateTemplate(name: "Cleared", text: "This has now been cleared. Thank you for telling us."),
        UpdateTemplate(name: "Private land", text: "This is on private land, so we cannot clear it ourselves."),
        UpdateTemplate(name: "Nothing found", text: "A crew went to look, and found nothing to clear."),
    ]

    let db: Connection

    func setup(of access: ProjectAccess) throws -> TriageSetup {
        try db.rows("SELECT setup FROM triage_setups WHERE project_key = \(access.key)") {
            try $0.json("setup", as: TriageSetup.self)
        }.first ?? TriageSetup(rules: [], templates: Self.usualTemplates)
    }

    func save(_ setup: TriageSetup, in access: ProjectAccess) throws {
        try db.run(
            """
            INSERT INTO triage_setups (project_key, setup) VALUES (\(access.key), \(json: setup))
            ON CONFLICT (project_key) DO UPDATE SET setup = excluded.setup
            """)
    }

    func removeRules(ofCrew id: Crew.ID, in access: ProjectAccess) throws {
        var setup = try setup(of: access)
        guard setup.rules.contains(where: { $0.crew == id }) else { return }
        setup.rules.removeAll { $0.crew == id }
        try save(setup, in: access)
    }

    /// Keeps the rules for a ward that has been renamed.
    func renameWard(_ former: String, to name: String, in access: ProjectAccess) throws {
        var setup = try setup(of: access)
        guard setup.rules.contains(where: { $0.ward == former }) else { return }
        for index in setup.rules.indices where setup.rules[index].ward == former { setup.rules[index].ward = name }
        try save(setup, in: access)
    }

    /// Refuses a new rule that no report can meet. Of two rules for the same kind and ward, the later stays.
    func validated(_ setup: TriageSetup, keeping former: [RoutingRule], in access: ProjectAccess) throws -> TriageSetup
    {
        guard setup.rules.count <= Self.maxRules, setup.templates.count <= Self.maxTemplates else {
            throw Problem.limitReached("A project can have \(Self.maxRules) rules and \(Self.maxTemplates) templates.")
        }
        let fields = try db.forms.current(in: access).forms.flatMap(\.fields)
        var valid = TriageSetup(rules: [], templates: [])
        for var rule in setup.rules {
            if rule.kind == nil { rule.field = nil }
            if !former.contains(rule) {
                _ = try db.crews.key(of: rule.crew, in: access)
                if let kind = rule.kind, !fields.contains(where: { $0.key == rule.field && $0.choices.contains(kind) })
                {
                    throw Problem.invalid("kind", "must be a choice of the field that the rule names")
                }
                if let ward = rule.ward,
                    try !db.exists("SELECT 1 FROM areas WHERE project_key = \(access.key) AND name = \(ward)")
                {
                    throw Problem.invalid("ward", "must be the name of one of the project’s areas")
                }
            }
            valid.rules.removeAll { ($0.field, $0.kind, $0.ward) == (rule.field, rule.kind, rule.ward) }
            valid.rules.append(rule)
        }
        for template in setup.templates {
            let name = try template.name.validLine("name", maxLength: 80, required: true)
            let text = try template.text.validText("text", maxLength: Updates.maxLength)
            guard !text.isEmpty else { throw Problem.invalid("text", .required) }
            valid.templates.removeAll { $0.name == name }
            valid.templates.append(UpdateTemplate(name: name, text: text))
        }
        return valid
    }

    /// Event handler: applies the rules to a new report, or to an open one whose kind or position has changed. It also
    /// tells a report's crew, or else the reviewers, when its reporter adds to it.
    func route(after event: ProjectEvent) throws {
        let access = event.access
        guard let id = event.report, access.project.handlesReports else { return }
        if event.action == .reportAddedTo { return try tell(about: id, .reportAddedTo, in: access, at: event.time) }
        guard event.action == .reportCreated || event.action == .reportEdited else { return }
        let rules = try setup(of: access).rules
        let changesRoute = event.changes.contains { change in
            change.key == "position" || change.key == "fields" && rules.contains { $0.field == change.entry }
        }
        guard !rules.isEmpty, event.action == .reportCreated || changesRoute else { return }
        let system = access.asSystem()
        let report = try db.reports.find(id, in: system)
        guard report.after == nil, access.project.settings.isOpen(report.status) else { return }
        let fitting = rules.filter { rule in
            rule.ward ?? report.ward == report.ward
                && rule.kind.map { report.fields[rule.field ?? ""]?.entries.contains($0) == true } ?? true
        }
        guard let best = fitting.max(by: { $0.weight < $1.weight }) else { return }
        try send(id, to: best.crew, in: system, at: event.time)
    }

    func send(_ id: Report.ID, to crew: Crew.ID?, in access: ProjectAccess, at now: Timestamp) throws {
        let name: String? = try crew.flatMap {
            try db.value("SELECT name FROM crews WHERE key = \(db.crews.key(of: $0, in: access))")
        }
        let isOther: SQL = "COALESCE(crew_id, '') <> \(crew?.description ?? "")"
        let key = try db.reports.keyOfReadable(id, in: access)
        guard try db.reportWriter.update(key, [.crew(crew)], where: isOther, in: access, at: now) else { return }
        try db.events.emit(.reportRouted, in: access, at: now, report: id, details: name.map { [$0] } ?? [])
        if crew != nil { try tell(about: id, .reportRouted, in: access, at: now) }
    }

    private func tell(about id: Report.ID, _ action: Event.Action, in access: ProjectAccess, at now: Timestamp) throws {
        let system = access.asSystem()
        let (key, report) = try (db.reports.keyOfReadable(id, in: system), db.reports.find(id, in: system))
        let crew: SQL =
            "SELECT user_id FROM crew_members JOIN crews ON key = crew_key WHERE project_key = \(access.key) AND id = \(report.crew?.id)"
        let reviewers: SQL =
            "SELECT user_id FROM members WHERE project_key = \(access.key) AND role IN \(list: [Role.reviewer, .owner])"
        let kinds = access.publicFields.listedChoices(among: report.fields).sorted { $0.key < $1.key }.map(
            \.value.description)
        let parts = [report.reference.map { "report \($0)" } ?? "a report"] + kinds + [report.ward].compactMap(\.self)
        try db.notifications.insert(
            db.exists(crew) ? crew : reviewers,
            NewNotification(kind: .routed, action: action, detail: parts.joined(separator: ", "), report: key.number),
            in: access, at: now)
    }
}

extension RoutingRule {
    fileprivate var weight: Int { (kind == nil ? 0 : 2) + (ward == nil ? 0 : 1) }
}
