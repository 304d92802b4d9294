import TrigpointAPI

extension Routes {
    mutating func addWorkListPage(_ features: Features) {
        addScreen(Pages.workList) { call, form in
            try await features.workListScreen(for: call, sent: form)
        } onSubmit: { call, form in
            let outcome = try await features.reviews.review(form.bulkReviewDraft(), in: call.slug, as: call.caller)
            guard outcome.skipped.isEmpty else {
                return call.show(try await features.workListScreen(for: call, sent: form, outcome), status: 409)
            }
            return .redirect(
                to: call.url(Pages.workList, Argument(.cursor, try call.query(.cursor)), Argument(.notice, .saved)))
        }
    }
}

extension Features {
    fileprivate func workListScreen(
        for call: Call, sent: Form, _ outcome: BulkReviewOutcome? = nil
    ) async throws -> Screen {
        let (slug, caller, cursor) = (try call.slug, call.caller, try call.query(.cursor))
        let list = try await reviews.workList(of: slug, PageRequest(limit: 20, cursor: cursor), as: caller)
        // A report whose review was refused stays on the page even if it no longer waits, with what was typed for it.
        let refused = (outcome?.skipped.map(\.id) ?? sent.chosenReports).prefix(ReportSelection.maxCount)
        let gone = try await reports.reports(Set(refused).subtracting(list.items.map(\.id)), in: slug, as: caller)
        return try await WorkListScreen(
            project: projects.project(slug, as: caller), list: list, cursor: cursor,
            dossiers: reviews.dossiers(of: gone.reversed() + list.items, in: slug, PageRequest(limit: 3), as: caller),
            sent: sent, outcome: outcome
        ).screen
    }
}
