import TrigpointAPI
import TrigpointCommon
import TrigpointRoutes
import TrigpointServices

extension Pages {
    static let triage: PathTemplate = "\(prefix: project)/triage"
}

extension PageRoutes {
    mutating func addTriagePage(_ services: Services) {
        addScreen(Pages.triage) { context, form in
            try await TriageScreen(context, sent: form, services).screen
        } onSubmit: { context, form in
            let templates = try await services.triage.setup(of: context.slug, as: context.caller).templates
            let seen = try form.seenReports()
            guard let selection = ReportSelection(seen.map(\.id)) else {
                throw Problem.editConflict(localized("Tick at least one report first."))
            }
            if form["verdict"] == "merge" {
                guard seen.count > 1 else {
                    throw Problem.editConflict(localized("Tick at least two reports to merge them."))
                }
                return .redirect(
                    to: context.url(
                        Pages.merge, Argument(.reports, selection), Argument(.next, try context.triageURL())))
            }
            let step = try TriageStep(
                action: form.required("verdict"), reports: seen, update: form.updateText(among: templates),
                crew: form.optional("to_crew"))
            try await services.triage.take(step, in: context.slug, as: context.caller)
            return .redirect(to: try context.triageURL(Argument(.notice, .saved)))
        }
    }
}

extension PageContext {
    /// Returns the address of the present queue, with its filters.
    func triageURL(_ more: Argument...) throws -> String {
        Pages.triage.filled(
            with: try [Argument(.project, slug), Argument(.queue, query(.queue))] + filter.arguments + more)
    }
}

extension Parameter<String> {
    static let queue = Self("queue", "new, open or overdue.")
}
