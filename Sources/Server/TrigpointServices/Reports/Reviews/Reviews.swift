import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// Records reviewers' decisions and notes.
package struct Reviews: Sendable {
    let store: Store

    package init(store: Store) {
        self.store = store
    }

    /// Reviews a report, and returns the updated report.
    package func review(_ id: Report.ID, in slug: String, _ draft: ReviewDraft, as caller: Caller) async throws
        -> Report
    {
        try await store.write { db, now in
            let (access, report) = try db.reports.findEditable(id, in: slug, for: caller, evenIfLocked: true)
            if draft.action != .reopen { try access.require(.reviewer) }
            let review = try NewReview(id: draft.id, action: draft.action, text: draft.text, in: access.project)
            let note = try review.internalNote(draft.internalNote, in: access)
            try db.reviews.apply(review, with: note, to: report, seenAt: draft.version, in: access, at: now)
            return try db.reports.find(id, in: access)
        }
    }

    /// Reviews many reports. One that cannot be reviewed is skipped, and the others are still reviewed.
    package func review(_ draft: BulkReviewDraft, in slug: String, as caller: Caller) async throws -> BulkReviewOutcome
    {
        try await store.write { db, now in
            let access = try db.projects.find(slug, for: caller, needing: .reviewer)
            let review = try NewReview(id: draft.id, action: draft.action, text: draft.text, in: access.project)
            let note = try review.internalNote(draft.internalNote, in: access)
            guard ReportSelection(draft.reports.map(\.id))?.ids.count == draft.reports.count else {
                throw Problem.invalid("reports", "must name 1 to \(ReportSelection.maxCount) different reports")
            }
            var outcome = BulkReviewOutcome()
            for seen in draft.reports {
                do {
                    let report = try db.reports.record(seen.id, in: access)
                    try db.reviews.apply(review, with: note, to: report, seenAt: seen.version, in: access, at: now)
                    outcome.reviewed.append(seen.id)
                } catch let problem as Problem {
                    outcome.skipped.append(UnreviewedReport(id: seen.id, problem: problem))
                }
            }
            return outcome
        }
    }

    package func reviews(
        of id: Report.ID, in slug: String, _ page: PageRequest, as caller: Caller
    ) async throws -> Page<Review> {
        try await store.read { db in
            let access = try db.projects.find(slug, for: caller, needing: .viewer)
            guard access.seesPrivateParts(of: try db.reports.record(id, in: access)) else {
                throw Problem.forbidden("Only its author and the project's reviewers see a report's reviews.")
            }
            return try db.reviews.list(of: id, in: access, page)
        }
    }

    /// Returns the reviews that the given history events refer to.
    package func reviews(behind events: [Event], in slug: String, as caller: Caller) async throws -> [Event: Review] {
        try await store.read { db in
            let access = try db.projects.find(slug, for: caller, needing: .reviewer)
            return try events.reduce(into: [:]) { reviews, event in
                guard let report = event.reportID, let id = event.reviewID else { return }
                reviews[event] = try db.reviews.find(id, of: report, in: access)
            }
        }
    }

    /// Adds the form and the reviews to reports that the caller has already been allowed to read.
    package func details(
        of reports: [Report], in slug: String, _ page: PageRequest, as caller: Caller
    ) async throws -> [ReportDetail] {
        try await store.read { db in
            let access = try db.projects.find(slug, for: caller)
            return try reports.map { report in
                try ReportDetail(
                    project: access.payload, report: report, form: db.forms.form(describing: report, in: access),
                    reviews: access.seesPrivateParts(of: report)
                        ? db.reviews.list(of: report.id, in: access, page).items : []
                )
            }
        }
    }
}

extension Event {
    var reviewID: Review.ID? {
        NewReview.events.values.contains(action) ? details.first.flatMap { Review.ID($0) } : nil
    }
}
