import HTML
import TrigpointAPI
import TrigpointCommon
import TrigpointRoutes
import TrigpointServices

extension Pages {
    static let dataRequest: PathTemplate = "\(prefix: settings)/request"
}

extension PageRoutes {
    /// The address is posted, so that it reaches no log and no browser's history.
    mutating func addDataRequestPage(_ services: Services) {
        let screen: ScreenBuilder = { context, form in
            let project = try await services.projects.project(context.slug, as: context.caller, needing: .owner)
            let isAsked = !form["email"].isEmpty && form.problem == nil
            let found =
                isAsked
                ? try await services.following.reports(followedAt: form["email"], in: context.slug, as: context.caller)
                : nil
            return requestScreen(found, in: project, form)
        }
        addScreen(Pages.dataRequest, screen) { context, form in
            if form["action"] == "erase" {
                try await services.following.eraseAddress(form["email"], in: context.slug, as: context.caller)
            }
            return context.show(try await screen(context, form))
        }
    }
}

private func requestScreen(_ found: [Following.Holding]?, in project: Project, _ form: Form) -> Screen {
    let url = Pages.dataRequest.url(project)
    return Screen(localized("Answer a request"), in: (project, .settings)) {
        settingsNavigation(project, current: Pages.privacySettings)
        pageHeading(
            localized("Answer a request"),
            lead: localized("Find the reports of someone who has asked what you hold, or to be forgotten."))
        Tag.div("panel") {
            form.post(to: url, button: localized("Find their reports")) {
                form.input("email", localized("Their e-mail address"), .type("email"), .required())
            }
        }
        if form["action"] == "erase", let found {
            Tag.p("callout", .role("status")) {
                found.isEmpty
                    ? localized("Erased for good.")
                    : localized("The address gets no more mail. The reports below still hold it.")
            }
        }
        if found?.isEmpty == true {
            emptyState(
                localized("No report has this address"),
                localized("Also search Reports for their name, their postal address and any reference that they know."))
        } else if let found {
            Tag.h2("holding") { localized("What \(project.organisation) holds about \(form["email"])") }
            for holding in found { section(holding, in: project) }
            Tag.p("callout") {
                localized(
                    "To erase their reports, move them to the bin and then erase them there. Also search Reports for their name."
                )
                " "
                localized("Before you send a copy, check it for other people’s details.")
                " "
                Tag.a(.href(Pages.bin.url(project))) { localized("Bin") }
            }
            Tag.div("actions") {
                Tag.button("button needs-script", .type("button"), .data("prints")) { localized("Print this for them") }
                if let own = ReportSelection(
                    found.filter { $0.tie == .sent && $0.report.deletedAt == nil }.map(\.report.id))
                {
                    Tag.a("button", .href(project.exportURL(.zip, Argument(.reports, own)))) {
                        localized("Download their reports and photos")
                    }
                    Tag.a("button danger", .href(Pages.deleteReports.url(project, Argument(.reports, own)))) {
                        localized("Move their reports to the bin")
                    }
                }
                Tag.form(
                    .method("post"), .action(url),
                    .data(
                        "confirm",
                        localized(
                            "Stop mails to this address and erase it? An address that is a value of a report goes only with that report."
                        ))
                ) {
                    form.hidden("email")
                    Tag.button("button danger", .name("action"), .value("erase")) { localized("Erase the address") }
                }
            }
        }
    }
}

private func section(_ holding: Following.Holding, in project: Project) -> HTML {
    let report = holding.report
    let notes: [(label: String, text: String, at: Timestamp)] =
        holding.messages.map { (localized("Their message"), $0.text, $0.createdAt) }
        + holding.notes.map {
            ($0.action == .internalNote ? localized("Internal note") : localized("Message to them"), $0.text, $0.at)
        }
    let lead =
        switch holding.tie {
        case .sent:
            localized("They sent it on \(report.createdAt.readable(in: project)).")
                + (holding.acceptedTerms.map { " " + localized("They accepted version \($0) of the terms.") } ?? "")
        case .follows: localized("They only follow it.")
        case .isMentioned:
            localized(
                "It mentions the address. The buttons below leave it out, so open it to see whether it is theirs.")
        }
    let section = panel(
        [report.reference.map(String.init), report.headline, report.deletedAt.map { _ in localized("Bin") }].compactMap(
            \.self
        ).joined(separator: " · "),
        lead: lead
    ) {
        if holding.tie == .sent { quotation(report.properties.description) }
        if holding.tie == .sent {
            factList([Fact(localized("Status"), report.status.asLabel.translatedWord)] + holding.values)
        }
        for note in notes.sorted(by: { $0.at < $1.at }) {
            Tag.small { "\(note.label) · \(note.at.readable(in: project))" }
            quotation(note.text)
        }
        Tag.a(.href(report.url(in: project))) { localized("Open the report, whose history has any earlier wording") }
    }
    return Tag.div(.classes(holding.tie == .isMentioned ? "mention" : "holding")) { section }
}
