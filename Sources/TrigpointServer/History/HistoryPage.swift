import HTML
import TrigpointAPI

extension Routes {
    mutating func addHistoryPage(_ features: Features) {
        addScreen(Pages.history) { call, _ in
            let events = try await features.history.events(in: call.slug, about: nil, call.page, as: call.caller)
            let project = try await features.projects.project(call.slug, as: call.caller)
            let reports = try await features.reports.reports(
                Set(events.items.compactMap(\.reportID)), in: call.slug, as: call.caller)
            let reviews = try await features.reviews.reviews(behind: events.items, in: call.slug, as: call.caller)
            return Screen("History", in: (project, .history)) {
                pageHeading("History", lead: "Who did what, newest first. Times are in \(project.timeZone).")
                Tag.div("panel") { timeline(events.items, in: project, quoting: reviews, linkingTo: reports) }
                nextPageLink(Pages.history, cursor: events.nextCursor, [Argument(.project, project.slug)])
            }
        }
    }
}

/// Without `reports`, any report is taken to be the one whose page this is.
func timeline(
    _ events: [Event], in project: Project, quoting reviews: [Event: Review], linkingTo reports: [Report]? = nil
) -> HTML {
    Tag.ol("timeline") {
        for event in events {
            Tag.li {
                Tag.span {
                    Tag.strong { event.actor?.name ?? "Someone" }
                    " \(event.deed) "
                    if let report = reports?.first(where: { $0.id == event.reportID }) {
                        Tag.a(.href(Pages.report.url(project, Argument(.report, report.id)))) { report.headline }
                    } else if event.reportID != nil {
                        reports == nil ? "this report" : "a report"
                    } else if let task = event.task {
                        Tag.a(.href(Pages.task.url(project, Argument(.task, task.id)))) { task.name }
                    }
                }
                Tag.small { event.at.readable(in: project) }
                if let review = reviews[event] { quotation(review.text) }
            }
        }
    }
}
