import HTML
import TrigpointAPI

extension Dossier {
    /// What a reviewer can do that would change something.
    var openActions: [Review.Action] {
        let decisions: [Review.Action] = [.approve, .reject, .reopen]
        return decisions.filter { (project.settings.status(after: $0) ?? report.status) != report.status } + [.note]
    }

    /// The decision that stands, if there is one, and the notes that came after the last.
    @HTMLBuilder func outcome(@HTMLBuilder nextStep: () -> HTML) -> HTML {
        let notes = Array(reviews.prefix { $0.action == .note }.prefix(3))
        let isDecided = [.approve, .reject].contains { project.settings.status(after: $0) == report.status }
        let last = reviews.first { $0.action != .note }
        // The status can also be set by an edit, which gives no reason.
        let decision = last.flatMap { project.settings.status(after: $0.action) == report.status ? $0 : nil }
        if isDecided || !notes.isEmpty {
            let tone = !isDecided ? nil : report.status == project.settings.review?.approved ? "good" : "bad"
            Tag.section("outcome", .data("tone", tone), .aria("label", "Outcome")) {
                if isDecided { Tag.h2 { report.status.asLabel } }
                remarks((decision.map { [$0] } ?? []) + notes.reversed())
                if let decision, decision.action == .approve, report.updatedAt > decision.at {
                    Tag.strong { "It has been changed since, on \(report.updatedAt.readable(in: project))." }
                }
                nextStep()
            }
        }
    }

    @HTMLBuilder func remarks(_ reviews: [Review]) -> HTML {
        let deeds: [Review.Action: String] = [.approve: "Approved", .reject: "Rejected", .reopen: "Reopened"]
        for review in reviews {
            Tag.div("remark") {
                Tag.small {
                    "\(deeds[review.action] ?? "Note") by \(review.reviewer?.name ?? "someone") "
                    "on \(review.at.readable(in: project))"
                }
                quotation(review.text)
            }
        }
    }
}
