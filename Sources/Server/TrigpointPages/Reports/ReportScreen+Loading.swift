import TrigpointAPI
import TrigpointCommon
import TrigpointRoutes
import TrigpointServices

extension ReportScreen {
    init(_ context: PageContext, sent: Form, _ services: Services) async throws {
        let (id, slug, caller) = (try context.path(.report), try context.slug, context.caller)
        let report = try await services.reports.report(id, in: slug, as: caller)
        let detail = try await services.reviews.details(of: [report], in: slug, PageRequest(), as: caller)[0]
        let project = detail.project
        try await self.init(
            detail: detail,
            events: project.grants(.viewer)
                ? services.history.events(in: slug, about: id, PageRequest(), as: caller).items : [],
            findings: services.findings.shownFindings(of: [report], in: slug, as: caller),
            conversation: ReactionsSection(
                project: project, report: report,
                comments: services.comments.comments(on: id, in: slug, context.page, as: caller),
                caller: caller, sent: sent),
            cleanUp: CleanUpParts(report, in: project, context, services),
            updates: UpdatesSection(report, in: project, sent: sent, context, services),
            recognised: RecognisedParts(detail, context, services),
            areEntriesClosed: project.areEntriesClosed(at: services.clock()),
            mayChange: project.lets(caller.user, change: report), mayMove: project.lets(caller.user, move: report),
            sent: sent.values["comment"] == nil && sent.values["update"] == nil ? sent : Form())
        // A failure to count the view must not fail the page. It comes last, because reads after a write cannot be
        // stopped.
        if project.hasReactions { try? await services.statistics.count(Viewing(reports: [id]), in: slug, as: caller) }
    }
}
