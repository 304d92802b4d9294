import HTML
import TrigpointAPI
import TrigpointCommon
import TrigpointServices

/// The reviewers' work list, made of plain forms. The page's script submits them itself, and copies the cards and the
/// `data-part` elements from the response.
struct WorkListScreen {
    let project: Project
    /// The job to which the list is limited, if any.
    let job: SiteJob?
    let list: WorkList
    let answers: WaitingAnswers
    let cursor: String?
    let details: [ReportDetail]
    let sent: Form
    /// The result of a bulk review. It is only set when reports were skipped.
    let outcome: BulkReviewOutcome?

    private var url: String { Pages.workList.url(project, Argument(.siteJob, job?.id), Argument(.cursor, cursor)) }
    private var wasBulk: Bool { sent.values["bulk"] != nil }

    var screen: Screen {
        Screen(localized("Review"), .wide, in: (project, .review)) {
            Tag.div("work-list", .data("work-list")) {
                heading
                if job == nil { answers.html(in: project) }
                Tag.div(.data("part", "refusals"), .tabIndex(-1)) { errorSummary }
                Tag.div("work-cards") { for detail in details { card(detail) } }
                Tag.div("work-end", .data("part", "end"), .tabIndex(-1)) { end }
                Tag.div("work-dock") {
                    Tag.p(.role("status"))
                    Tag.div(.classes(wasBulk ? "work-bulk refused" : "work-bulk"), .data("part", "bulk")) {
                        ReviewForm(url: url, report: nil, sent: wasBulk ? sent : Form())
                            .html(offering: [.approve, .reject, .note])
                    }
                }
            }
            workListKeys
        }.withAnnotationEditor
    }

    private var heading: HTML {
        Tag.header("page-heading") {
            Tag.div {
                Tag.h1 { job.map { localized("Review \($0.label)") } ?? localized("Review") }
                Tag.p("muted", .data("part", "count")) {
                    let reports = list.count.counting("report")
                    if list.count > 0 { localized("\(reports) waiting, oldest first.") }
                }
            }
            Tag.div("actions needs-script") {
                if let job { Tag.a("button", .href(job.url(in: project))) { localized("Back to the job") } }
                Tag.button("button", .type("button"), .name("tick-all")) { localized("Tick all") }
                Tag.button("button for-keyboards", .type("button"), .name("keys")) { localized("Keys") }
            }
        }
    }

    @HTMLBuilder private var errorSummary: HTML {
        if let outcome, wasBulk || details.allSatisfy({ $0.report.id != outcome.skipped.first?.id }) {
            Tag.div("alert", .role("alert")) {
                let reviewed = outcome.reviewed.count.counting("report")
                Tag.strong { localized("\(reviewed) done, \(outcome.skipped.count) skipped:") }
                Tag.ul {
                    for skipped in outcome.skipped {
                        let name = details.first { $0.report.id == skipped.id }?.report.headline
                        Tag.li { "\(name ?? skipped.id.description): \(skipped.problem.translated.detail)" }
                    }
                }
            }
        } else if let problem = sent.problem, sent.refusedReviewBox == nil {
            Tag.p("alert", .role("alert")) {
                sent.chosenReports.isEmpty ? localized("Tick some reports first.") : problem.detail
            }
        }
    }

    private func card(_ detail: ReportDetail) -> HTML {
        var form = sent.chosenReports.contains(detail.report.id) ? sent : Form()
        if let outcome { form.problem = outcome.skipped.first { $0.id == detail.report.id }?.problem }
        return WorkCard(detail: detail, url: url, sent: form.problem == nil ? Form() : form, wasBulk: wasBulk).html
    }

    @HTMLBuilder private var end: HTML {
        if list.count == 0 {
            if answers.count == 0 || job != nil {
                emptyState(
                    localized("Nothing to review"),
                    localized("New reports appear here, and so do those that are sent again."))
            }
        } else if list.items.isEmpty {
            emptyState(
                localized("This is the end of the list"), localized("The reports that you skipped still need a review.")
            ) {
                Tag.a("button", .href(Pages.workList.url(project, Argument(.siteJob, job?.id)))) {
                    localized("Back to the oldest")
                }
            }
        }
        nextPageLink(
            Pages.workList, cursor: list.nextCursor, [Argument(.project, project.slug), Argument(.siteJob, job?.id)])
    }
}

private var workListKeys: HTML {
    let keys = [
        ("j", localized("Next report")), ("k", localized("Previous report")), ("x", localized("Tick or untick")),
        ("a", localized("Approve")),
        ("r", localized("Write the author a reason to reject")), ("n", localized("Write an internal note")),
        ("m", localized("Write a message to the author")),
        (localized("Ctrl + Enter"), localized("Save or send what you wrote")),
        ("Esc", localized("Stop writing")), ("d", localized("Draw on the photo")),
        ("?", localized("Show these keys")),
    ]
    return keysDialog(keys, note: localized("While reports are ticked, the keys a, r, n and m apply to all of them."))
}
