import HTML
import TrigpointAPI
import TrigpointCommon
import TrigpointRoutes
import TrigpointServices

extension Pages {
    static let recognition: PathTemplate = "/recognition"
    static let confirmSuggestion: PathTemplate = "\(prefix: report)/suggestion"
}

extension PageRoutes {
    mutating func addRecognitionPages(_ services: Services) {
        addScreen(Pages.recognition) { context, _ in
            try await statusScreen(services.recognitions.status(as: context.caller))
        }
        let reportScreen: ScreenBuilder = { try await ReportScreen($0, sent: $1, services).screen }
        addForm(Pages.confirmSuggestion, on: reportScreen) { context, form in
            let seen = try BulkEdit.ReportVersion(id: context.path(.report), version: form.optional("version"))
            try await services.recognitions.confirm(
                form["value"], forField: form["field"], of: seen, in: context.slug, as: context.caller)
            return context.redirect(to: Pages.report, notice: .saved)
        }
    }
}

private func statusScreen(_ status: Recognitions.Status) -> Screen {
    Screen(localized("Recognition")) {
        adminNavigation(current: Pages.recognition)
        pageHeading(localized("Recognition"), lead: localized("The models run on this server. No picture leaves it."))
        statusPanel(
            localized("Faces and writing"), status.detection, command: "trigpoint models fetch",
            lead:
                localized(
                    "Hides faces and number plates in the projects that ask for it, and lets members search the writing in photos."
                )
        )
        statusPanel(
            localized("Search by picture"), status.search, command: "trigpoint models fetch --search",
            lead:
                localized(
                    "Finds photos from a description, finds more like one, and suggests choices. Its model takes 815 MB of disk."
                )
        )
        if !status.failures.isEmpty {
            panel(
                localized("Photos that failed"),
                lead: localized("They are tried again. Until then, they need a reviewer.")
            ) {
                Tag.ul { for cause in Set(status.failures).sorted() { Tag.li { cause } } }
            }
        }
    }
}

private func statusPanel(_ title: String, _ part: Recognitions.Status.Part, command: String, lead: String) -> HTML {
    panel(title, lead: lead) {
        factList([
            Fact(
                localized("State"),
                !part.isInstalled ? localized("Off") : part.fault == nil ? localized("On") : localized("Not working")),
            Fact(localized("Waiting"), part.isInstalled ? part.waiting.counting("photo") : nil),
        ])
        if !part.isInstalled {
            Tag.p {
                localized("To switch it on, run this command with this server’s --data option. No restart is needed.")
            }
            Tag.pre { Tag.code { command } }
        } else if let fault = part.fault {
            Tag.p("alert", .role("alert")) { fault }
        }
    }
}
