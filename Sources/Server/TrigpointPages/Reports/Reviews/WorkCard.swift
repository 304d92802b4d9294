import HTML
import TrigpointAPI
import TrigpointCommon
import TrigpointServices

/// One report in the work list, with everything that a reviewer needs to decide on it.
struct WorkCard {
    let detail: ReportDetail
    let url: String
    /// The submitted form if this report's review could not be saved, and otherwise an empty one.
    let sent: Form
    let wasBulk: Bool

    private var report: Report { detail.report }
    /// The error, if it was caused by the report's state and not by what was typed.
    private var conflict: Problem? { sent.problem.flatMap { $0.status == 409 ? $0 : nil } }

    var html: HTML {
        Tag.article("work-card", .id("report-\(report.id)"), .tabIndex(-1), .aria("label", report.headline)) {
            Tag.header {
                // A report that was skipped is not ticked again, or a second press would overrule the other reviewer.
                let isTicked = wasBulk && sent.problem != nil && conflict == nil
                Tag.label("work-tick") {
                    Tag.input(
                        sent.selectionAttributes(report) + [
                            .type("checkbox"), .form(ReviewForm.bulkID), .checked(isTicked),
                            .data(
                                "warning", report.distanceWarning.map { "\($0) \(report.job?.labelWithClient ?? "")" }),
                            .aria("label", localized("Tick \(report.headline)")),
                        ])
                }
                Tag.div {
                    Tag.h2 { Tag.a(.href(detail.url)) { report.headline } }
                    Tag.small { detail.byline }
                }
            }
            Tag.div("work-photos") {
                for (index, photo) in report.photos.enumerated() {
                    Tag.figure("report-photo") { detail.picture(photo, number: index + 1, loading: "lazy") }
                }
            }
            Tag.div("work-text") {
                report.jobNotice(in: detail.project)
                detail.descriptionAndVoiceNote
                documentList(report.documents, in: detail.project)
                factList(
                    detail.valueFacts + [
                        Fact(localized("Taken"), report.takenLocal?.readable(source: report.utcOffsetSource))
                    ])
                for warning in warnings { Tag.p("callout") { warning } }
                detail.reviewList(detail.reviews.reversed())
                if let conflict { Tag.p("alert", .role(wasBulk ? nil : "alert")) { conflict.translated.detail } }
                ReviewForm(url: url, report: report, sent: wasBulk ? Form(problem: conflict) : sent)
                    .html(offering: detail.availableActions)
            }
        }
    }

    private var warnings: [String] {
        let all = report.photos.compactMap(\.capture).flatMap {
            CaptureFacts(capture: $0, arrival: report.createdAt).warnings
        }
        let isInDoubt = report.photos.contains { ["invalid", "revoked"].contains($0.signature?.status.description) }
        return (isInDoubt ? [localized("Verification failed for a photo. The report's page says why.")] : [])
            + Set(all).sorted()
    }
}
