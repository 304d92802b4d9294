import HTML
import TrigpointAPI
import TrigpointCommon
import TrigpointServices

extension ReportDetail {
    /// The review actions that would change the report's status, plus sending a message.
    var availableActions: [Review.Action] {
        let decisions: [Review.Action] = [.approve, .reject, .reopen]
        let possible = decisions.filter { action in
            guard let status = project.settings.status(after: action), status != report.status else { return false }
            return !project.settings.status(status, contradicts: report.task?.state)
        }
        return possible + [.note]
    }

    /// Renders the current decision, if any, the latest messages since it was made, and any internal notes.
    @HTMLBuilder func outcome(@HTMLBuilder nextStep: () -> HTML) -> HTML {
        let (internalNotes, authorVisible) = (
            reviews.filter { $0.action == .internalNote }, reviews.filter { $0.action != .internalNote }
        )
        let notes = Array(authorVisible.prefix { $0.action == .note }.prefix(3))
        let isDecided = [.approve, .reject].contains { project.settings.status(after: $0) == report.status }
        let last = authorVisible.first { $0.action != .note }
        // The status can also be set by an edit, which gives no reason.
        let decision = last.flatMap { project.settings.status(after: $0.action) == report.status ? $0 : nil }
        if isDecided || !notes.isEmpty {
            let tone = !isDecided ? nil : report.status == project.settings.review?.approved ? "good" : "bad"
            Tag.section("outcome", .data("tone", tone), .aria("label", "Outcome")) {
                if isDecided { Tag.h2 { report.status.asLabel } }
                reviewList((decision.map { [$0] } ?? []) + notes.reversed())
                if let decision, decision.action == .approve, report.updatedAt > decision.at {
                    Tag.strong { "It has been changed since, on \(report.updatedAt.readable(in: project))." }
                }
                nextStep()
            }
        }
        if !internalNotes.isEmpty {
            Tag.section("review-internal-notes", .aria("label", "Internal notes")) {
                reviewList(internalNotes.reversed())
            }
        }
    }

    @HTMLBuilder func reviewList(_ reviews: [Review]) -> HTML {
        for review in reviews {
            Tag.div(.classes(review.action == .internalNote ? "remark review-internal" : "remark")) {
                Tag.small { caption(of: review) }
                quotation(review.text)
            }
        }
    }

    /// Returns a review's caption: who wrote it and when, and who can see its text.
    private func caption(of review: Review) -> String {
        let origin = "\(review.reviewer?.shownName ?? "someone") on \(review.at.readable(in: project))"
        let verbs: [Review.Action: String] = [.approve: "Approved", .reject: "Rejected", .reopen: "Reopened"]
        if review.action == .internalNote { return "Internal note by \(origin). Only reviewers and owners see it." }
        guard let phrase = verbs[review.action] else { return "Message to the author from \(origin)" }
        let isToAuthor = !review.text.isEmpty && review.reviewer?.id != report.author?.id
        return "\(phrase) by \(origin)" + (isToAuthor ? ", with this message to the author" : "")
    }
}
