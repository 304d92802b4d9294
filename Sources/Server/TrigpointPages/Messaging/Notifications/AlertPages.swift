import HTML
import TrigpointAPI
import TrigpointCommon
import TrigpointServices

extension Pages {
    static let alerts: PathTemplate = "\(prefix: project)/alerts"
    static let deleteAlert: PathTemplate = "\(prefix: alerts)/\(.alert)/delete"
}

private let recipientPrefix = "recipient."

extension PageRoutes {
    mutating func addAlertPages(_ services: Services) {
        addScreen(Pages.alerts) { context, form in
            try await AlertsScreen(
                rules: services.alerts.rules(of: context.slug, as: context.caller),
                project: services.projects.project(context.slug, as: context.caller),
                fields: services.forms.forms(of: context.slug, as: context.caller).forms.distinctFields,
                members: services.members.members(of: context.slug, PageRequest(limit: 1000), as: context.caller).items,
                canMail: services.mailing.options != nil, sent: form
            ).screen
        } onSubmit: { context, form in
            let draft = AlertDraft(field: form["field"], value: form["value"], recipients: form.ticked(recipientPrefix))
            _ = try await services.alerts.put(
                draft, id: form.optional("id") ?? AlertRule.ID(), in: context.slug, as: context.caller)
            return context.redirect(to: Pages.alerts, notice: .saved)
        }
        addForm(Pages.deleteAlert) { context, _ in
            try await services.alerts.delete(context.path(.alert), in: context.slug, as: context.caller)
            return context.redirect(to: Pages.alerts)
        }
        addScreen(Pages.digest) { context, sent in
            let form = sent.prefilled([
                "is_wanted": String(try await services.digests.choice(in: context.slug, as: context.caller).isWanted)
            ])
            let project = try await services.projects.project(context.slug, as: context.caller)
            return Screen(localized("Daily digest"), in: (project, .review)) {
                pageHeading(
                    localized("Daily digest"),
                    lead:
                        localized(
                            "Between 07:00 and 08:00, in your inbox and by e-mail if you have an address: how many reports came in, and how many wait for review. Quiet days have none."
                        )
                )
                if !project.has(.dailyDigest) {
                    Tag.p("callout") { localized("This project sends none. An owner can switch it on under Settings.") }
                }
                Tag.div("panel") {
                    form.post(to: Pages.digest.url(project), button: localized("Save")) {
                        form.checkbox("is_wanted", localized("Send me this project’s digest"))
                    }
                }
            }
        } onSubmit: { context, form in
            try await services.digests.choose(
                DigestChoice(isWanted: form["is_wanted"] == "true"), in: context.slug, as: context.caller)
            return context.redirect(to: Pages.digest, notice: .saved)
        }
    }
}

private struct AlertsScreen {
    let rules: [AlertRule]
    let project: Project
    let fields: [FormField]
    let members: [Member]
    let canMail: Bool
    let sent: Form

    var screen: Screen {
        let lead =
            canMail
            ? localized(
                "When a report gets a value such as a safety stop, the people you choose are told at once: in their inbox, by e-mail and on phones that take pushes."
            )
            : localized(
                "When a report gets a value such as a safety stop, the people you choose are told at once: in their inbox and on phones that take pushes. This server sends no e-mail."
            )
        return Screen(localized("Alerts"), in: (project, .settings)) {
            settingsNavigation(project, current: Pages.alerts)
            pageHeading(localized("Alerts"), lead: lead) {
                Tag.a("button", .href(Pages.digest.url(project))) { localized("My daily digest") }
            }
            if !rules.isEmpty { Tag.ul("panel rows") { for rule in rules { row(rule) } } }
            panel(localized("New alert")) {
                if fields.isEmpty { Tag.p("muted") { localized("Add a field under Forms first.") } } else { form }
            }
        }
    }

    private func row(_ rule: AlertRule) -> HTML {
        let title =
            fields.first { $0.key == rule.field }.map { localized("\($0.shownTitle) is \(rule.value)") }
            ?? localized("\(rule.field.asLabel), which is in no form any more, is \(rule.value)")
        return listRow(
            title,
            detail: rule.recipients.map(\.shownName).joined(separator: ", ").nonEmpty
                ?? localized("The project’s owners. To tell others instead, add the same alert below."),
            actions: {
                actionButton(
                    localized("Delete"), to: Pages.deleteAlert.url(project, Argument(.alert, rule.id)), style: "danger")
            })
    }

    private var form: HTML {
        let form = sent.prefilled([
            "id": AlertRule.ID().description, "field": fields.first { $0.kind == .choice }?.key ?? "",
        ])
        return form.post(to: Pages.alerts.url(project), button: localized("Add alert")) {
            form.hidden("id")
            Tag.div("field-row") {
                form.select(
                    "field", localized("When the field"),
                    options: fields.filter { !$0.kind.isAutomatic }.map { ($0.key, $0.shownTitle) })
                form.input(
                    "value", localized("Has the value"), .required(), .list("alert-values"), .autocomplete("off"))
            }
            Tag.datalist(.id("alert-values")) {
                for value in fields.flatMap({ $0.menuOptions ?? [] }) { Tag.option(.value(value)) }
            }
            form.checkboxes(
                recipientPrefix, localized("People to tell"), options: members.map { ($0.user.name, $0.user.fullName) })
        }
    }
}
