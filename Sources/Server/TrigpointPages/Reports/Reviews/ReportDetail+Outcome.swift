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
            Tag.section("outcome", .data("tone", tone), .aria("label", localized("Outcome"))) {
                if isDecided { Tag.h2 { report.status.asLabel.translatedWord } }
                reviewList((decision.map { [$0] } ?? []) + notes.reversed())
                if let decision, decision.action == .approve, report.updatedAt > decision.at {
                    Tag.strong { localized("It has been changed since, on \(report.updatedAt.readable(in: project)).") }
                }
                nextStep()
            }
        }
        if !internalNotes.isEmpty {
            Tag.section("review-internal-notes", .aria("label", localized("Internal notes"))) {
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
        let name = review.reviewer?.shownName ?? localized("an unknown person")
        let time = review.at.readable(in: project)
        let isToAuthor = !review.text.isEmpty && review.reviewer?.id != report.author?.id
        return switch review.action {
        case .internalNote: localized("Internal note by \(name) on \(time). Only reviewers and owners see it.")
        case .approve where isToAuthor: localized("Approved by \(name) on \(time), with this message to the author")
        case .approve: localized("Approved by \(name) on \(time)")
        case .reject where isToAuthor: localized("Rejected by \(name) on \(time), with this message to the author")
        case .reject: localized("Rejected by \(name) on \(time)")
        case .reopen where isToAuthor: localized("Reopened by \(name) on \(time), with this message to the author")
        case .reopen: localized("Reopened by \(name) on \(time)")
        default: localized("Message to the author from \(name) on \(time)")
        }
    }
}
