import TrigpointAPI
import TrigpointCommon
import TrigpointRoutes
import TrigpointServices

extension PageRoutes {
    mutating func addWorkListPage(_ services: Services) {
        addScreen(Pages.workList) { context, form in
            try await services.workListScreen(for: context, sent: form)
        } onSubmit: { context, form in
            let outcome = try await services.reviews.review(
                form.bulkReviewDraft(), in: context.slug, as: context.caller)
            guard outcome.skipped.isEmpty else {
                return context.show(try await services.workListScreen(for: context, sent: form, outcome), status: 409)
            }
            return .redirect(
                to: context.url(
                    Pages.workList, Argument(.siteJob, try context.query(.siteJob)),
                    Argument(.cursor, try context.query(.cursor)), Argument(.notice, .saved)))
        }
    }
}

extension Services {
    fileprivate func workListScreen(
        for context: PageContext, sent: Form, _ outcome: BulkReviewOutcome? = nil
    ) async throws -> Screen {
        let (slug, caller, cursor) = (try context.slug, context.caller, try context.query(.cursor))
        var job: SiteJob?
        if let id = try context.query(.siteJob) { job = try await siteJobs.job(id, in: slug, as: caller) }
        let list = try await workLists.workList(
            of: slug, job: job?.id, PageRequest(limit: 20, cursor: cursor), as: caller)
        // If a review failed, its report stays on the page with the typed text, even if it has left the work list.
        let refused = (outcome?.skipped.map(\.id) ?? sent.chosenReports).prefix(ReportSelection.maxCount)
        let noLongerListed = try await reports.reports(
            Set(refused).subtracting(list.items.map(\.id)), in: slug, as: caller)
        return try await WorkListScreen(
            project: projects.project(slug, as: caller), job: job, list: list,
            answers: WaitingAnswers(in: slug, as: caller, tasks), cursor: cursor,
            details: reviews.details(
                of: noLongerListed.reversed() + list.items, in: slug, PageRequest(limit: 3), as: caller),
            sent: sent, outcome: outcome
        ).screen
    }
}
