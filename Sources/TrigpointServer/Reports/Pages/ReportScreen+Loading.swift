import TrigpointAPI

extension ReportScreen {
    init(_ call: Call, sent: Form, _ features: Features) async throws {
        let (id, slug, caller) = (try call.path(.report), try call.slug, call.caller)
        let report = try await features.reports.report(id, in: slug, as: caller)
        let dossier = try await features.reviews.dossiers(of: [report], in: slug, PageRequest(), as: caller)[0]
        let project = dossier.project
        // The page matters more than its count.
        if project.hasReactions { try? await features.statistics.count(Viewing(reports: [id]), in: slug, as: caller) }
        try await self.init(
            dossier: dossier,
            events: project.grants(.viewer)
                ? features.history.events(in: slug, about: id, PageRequest(), as: caller).items : [],
            findings: features.checks.shownFindings(of: [report], in: slug, as: caller),
            conversation: Conversation(
                project: project, report: report,
                comments: features.comments.comments(on: id, in: slug, call.page, as: caller),
                caller: caller, sent: sent),
            cleanUp: CleanUpParts(report, in: project, call, features),
            mayChange: project.lets(caller.user, change: report), mayMove: project.lets(caller.user, move: report),
            sent: sent.values["comment"] == nil ? sent : Form())
    }
}
