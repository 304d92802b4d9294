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
            guard form["action"] == "erase" else { return context.show(try await screen(context, form)) }
            try await services.following.eraseAddress(form["email"], in: context.slug, as: context.caller)
            return context.redirect(to: Pages.dataRequest, notice: .erased)
        }
    }
}

private func requestScreen(_ found: [(report: Report, isOwn: Bool)]?, in project: Project, _ form: Form) -> Screen {
    let url = Pages.dataRequest.url(project)
    return Screen("Answer a request", in: (project, .settings)) {
        settingsNavigation(project, current: Pages.privacySettings)
        pageHeading(
            "Answer a request", lead: "Find the reports of someone who has asked what you hold, or to be forgotten.")
        Tag.div("panel") {
            form.post(to: url, button: "Find their reports") {
                form.input("email", "Their e-mail address", .type("email"), .required())
            }
        }
        if found?.isEmpty == true {
            emptyState("No report has this address", "If they know a reference number, look that up under Triage.")
        } else if let found {
            Tag.ul("panel rows") {
                for (report, isOwn) in found {
                    let name = [report.reference.map(String.init), report.headline].compactMap(\.self).joined(
                        separator: " · ")
                    listRow(
                        name, detail: isOwn ? "They sent it." : "They only follow it.",
                        actions: {
                            Tag.a("button", .href(report.url(in: project))) { "Open" }
                        })
                }
            }
            Tag.div("actions") {
                if let own = ReportSelection(found.filter { $0.isOwn && $0.report.deletedAt == nil }.map(\.report.id)) {
                    Tag.a("button", .href(project.exportURL(.zip, Argument(.reports, own)))) {
                        "Download what they sent"
                    }
                    Tag.a("button danger", .href(Pages.deleteReports.url(project, Argument(.reports, own)))) {
                        "Delete what they sent"
                    }
                }
                Tag.form(
                    .method("post"), .action(url),
                    .data("confirm", "Their reports can then no longer be found by it. Erase the address?")
                ) {
                    form.hidden("email")
                    Tag.button("button danger", .name("action"), .value("erase")) { "Erase the address" }
                }
            }
        }
    }
}
