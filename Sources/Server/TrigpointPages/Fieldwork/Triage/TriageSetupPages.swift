import HTML
import TrigpointAPI
import TrigpointCommon
import TrigpointCore
import TrigpointRoutes
import TrigpointServices

extension Pages {
    static let triageSetup: PathTemplate = "\(prefix: settings)/triage"
    static let targetTimes: PathTemplate = "\(prefix: settings)/targets"
}

extension PageRoutes {
    mutating func addTriageSetupPage(_ services: Services) {
        let screen: ScreenBuilder = { context, form in
            let (slug, caller) = (try context.slug, context.caller)
            return try await TriageSetupScreen(
                project: services.projects.project(slug, as: caller, needing: .owner),
                setup: services.triage.setup(of: slug, as: caller),
                kindField: services.forms.forms(of: slug, as: caller).forms.distinctFields.first(
                    where: \.kind.hasChoices),
                crews: services.crews.crews(in: slug, as: caller),
                wards: services.areas.wardNames(in: slug, as: caller), sent: form
            ).screen
        }
        addScreen(Pages.triageSetup, screen) { context, form in
            try await services.triage.changeSetup(of: context.slug, as: context.caller) { setup in
                if let name = form.values["name"] {
                    setup.templates.removeAll { $0.name == name }
                    if form["action"] != "delete" {
                        setup.templates.append(UpdateTemplate(name: name, text: form["text"]))
                    }
                    return
                }
                let rule = try RoutingRule(
                    field: form.optional("field"), kind: form.optional("kind"), ward: form.optional("ward"),
                    crew: form.required("crew"))
                if form["action"] == "delete" { setup.rules.removeAll { $0 == rule } } else { setup.rules.append(rule) }
            }
            return context.redirect(to: Pages.triageSetup, notice: .saved)
        }
        addForm(Pages.targetTimes, on: screen) { context, form in
            var (edit, days) = (ProjectEdit(), [String: Int]())
            for kind in form.ticked(daysPrefix) { days[kind] = try form.optional(daysPrefix + kind, as: Int.self) }
            edit.targets = try TargetTimes(
                field: form.optional("field"), days: days, otherDays: form.optional("targets.other_days"))
            _ = try await services.projects.edit(context.slug, edit, as: context.caller)
            return context.redirect(to: Pages.triageSetup, notice: .saved)
        }
    }
}

private let daysPrefix = "targets.days."

private struct TriageSetupScreen {
    let project: Project
    let setup: TriageSetup
    let kindField: FormField?
    let crews: [Crew]
    let wards: [String]
    let sent: Form

    private var url: String { Pages.triageSetup.url(project) }
    private var kinds: [String] { Array(kindField?.choices.prefix(100) ?? []) }

    var screen: Screen {
        Screen(localized("Triage"), in: (project, .settings)) {
            settingsNavigation(project, current: Pages.triageSetup)
            pageHeading(localized("Triage")) { Tag.a("button", .href(Pages.crews.url(project))) { localized("Crews") } }
            panel(
                localized("Rules"),
                lead:
                    localized(
                        "A new report goes to one crew, whose members are told. A rule with a kind comes before one with only a ward."
                    )
            ) {
                if !setup.rules.isEmpty { Tag.ul("rows") { for rule in setup.rules { row(rule) } } }
                if crews.isEmpty { Tag.p("callout") { localized("Make a crew first, under Crews.") } } else { newRule }
            }
            panel(
                localized("Target times"),
                lead:
                    localized(
                        "Days from a report until it is overdue. Kinds that you leave empty get the days under “Any other”."
                    )
            ) {
                targets
            }
            panel(localized("Templates for updates")) {
                Tag.ul("rows") {
                    for template in setup.templates {
                        listRow(
                            template.name, detail: template.text,
                            actions: { deleteButton(["name": template.name], called: template.name) })
                    }
                }
                let form = sent.ifSent(with: "name")
                form.post(to: url, button: localized("Save template")) {
                    form.input(
                        "name", localized("Name"), help: localized("The name of an existing template replaces it."),
                        .required())
                    form.textArea("text", localized("Text"))
                }
            }
        }
    }

    private func row(_ rule: RoutingRule) -> HTML {
        let what = Self.name(of: rule)
        let crew = crews.first { $0.id == rule.crew }
        let crewName = crew?.name ?? ""
        let detail =
            rule.ward.map(wards.contains) == false
            ? localized("Goes to \(crewName). No area has that name any more.")
            : crew?.members.isEmpty == true
                ? localized("Goes to \(crewName), which has no members. The reviewers are told instead.")
                : localized("Goes to \(crewName)")
        let values = [
            "field": rule.field ?? "", "kind": rule.kind ?? "", "ward": rule.ward ?? "", "crew": rule.crew.description,
        ]
        return listRow(what, detail: detail, actions: { deleteButton(values, called: what) })
    }

    private static func name(of rule: RoutingRule) -> String {
        let kind = rule.kind?.asLabel.translatedWord ?? localized("Any kind")
        return rule.ward.map { localized("\(kind) in \($0)") } ?? localized("\(kind) anywhere")
    }

    private var newRule: HTML {
        let form = sent.ifSent(with: "crew").prefilled(["field": kindField?.key ?? ""])
        return form.post(to: url, button: localized("Add rule")) {
            form.hidden("field")
            Tag.div("field-row") {
                form.select(
                    "kind", kindField?.shownTitle ?? localized("Kind"),
                    options: [("", localized("Any"))] + kinds.map { ($0, $0.asLabel.translatedWord) })
                form.select("ward", localized("Ward"), options: [("", localized("Any"))] + wards.map { ($0, $0) })
            }
            form.select("crew", localized("Goes to"), options: crews.map { ($0.id.description, $0.name) })
        }
    }

    private var targets: HTML {
        let stored = project.settings.targets
        var values = ["field": kindField?.key ?? "", "targets.other_days": stored?.otherDays.map(String.init) ?? ""]
        for (kind, days) in stored?.days ?? [:] { values[daysPrefix + kind] = String(days) }
        let form = sent.ifSent(with: "targets.other_days").prefilled(values)
        return form.post(to: Pages.targetTimes.url(project), button: localized("Save targets")) {
            form.hidden("field")
            Tag.div("analysis-controls") {
                for kind in kinds { form.input(daysPrefix + kind, kind.asLabel.translatedWord, .type("number")) }
                form.input("targets.other_days", localized("Any other"), .type("number"))
            }
        }
    }

    private func deleteButton(_ values: [String: String], called name: String) -> HTML {
        Tag.form(.method("post"), .action(url)) {
            for key in values.keys.sorted() { Form(values: values).hidden(key) }
            Tag.button("button danger", .name("action"), .value("delete"), .aria("label", localized("Delete \(name)")))
            {
                localized("Delete")
            }
        }
    }
}
