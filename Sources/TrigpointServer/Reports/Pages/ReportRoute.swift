import TrigpointAPI

extension Pages {
    static let reviewReport: PathTemplate = "\(prefix: report)/review"
}

extension Routes {
    mutating func addReportScreen(_ features: Features) {
        let screen: ScreenBuilder = { call, form in
            let (id, slug, caller) = (try call.path(.report), try call.slug, call.caller)
            let report = try await features.reports.report(id, in: slug, as: caller)
            let dossier = try await features.reviews.dossiers(of: [report], in: slug, PageRequest(), as: caller)[0]
            let events =
                dossier.project.grants(.viewer)
                ? try await features.history.events(in: slug, about: id, PageRequest(), as: caller).items : []
            return ReportScreen(
                dossier: dossier, events: events,
                findings: try await features.checks.shownFindings(of: [report], in: slug, as: caller),
                mayChange: dossier.project.lets(caller.user, change: report),
                sent: form
            ).screen
        }
        addScreen(Pages.report, screen)
        addForm(Pages.reviewReport, on: screen) { call, form in
            let id = try call.path(.report)
            _ = try await features.reviews.review(id, in: call.slug, form.reviewDraft(for: id), as: call.caller)
            return call.redirect(to: Pages.report, notice: .saved)
        }
    }
}
