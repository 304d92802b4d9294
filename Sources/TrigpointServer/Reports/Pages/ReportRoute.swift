import TrigpointAPI

extension Routes {
    mutating func addReportScreen(_ features: Features) {
        addScreen(Pages.report) { call, _ in
            let (id, caller) = (try call.path(.report), call.caller)
            let project = try await features.projects.project(call.slug, as: caller)
            let report = try await features.reports.report(id, in: project.slug, as: caller)
            let events =
                project.grants(.viewer)
                ? try await features.history.events(in: project.slug, about: id, PageRequest(), as: caller).items : []
            return ReportScreen(
                project: project, report: report, events: events, mayChange: project.lets(caller.user, change: report)
            ).screen
        }
    }
}
