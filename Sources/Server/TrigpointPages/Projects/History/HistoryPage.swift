import HTML
import TrigpointAPI
import TrigpointCommon
import TrigpointRoutes
import TrigpointServices

extension PageRoutes {
    mutating func addHistoryPage(_ services: Services) {
        addScreen(Pages.history) { context, _ in
            let events = try await services.history.events(
                in: context.slug, about: nil, context.page, as: context.caller)
            let project = try await services.projects.project(context.slug, as: context.caller)
            let reports = try await services.reports.headings(
                of: Set(events.items.compactMap(\.reportID)), in: context.slug, as: context.caller)
            let reviews = try await services.reviews.reviews(behind: events.items, in: context.slug, as: context.caller)
            return Screen("History", in: (project, .history)) {
                pageHeading("History", lead: "Who did what, newest first. Times are in \(project.timeZone).")
                Tag.div("panel") { timeline(events.items, in: project, quoting: reviews, linkingTo: reports) }
                nextPageLink(Pages.history, cursor: events.nextCursor, [Argument(.project, project.slug)])
            }
        }
    }
}

/// Renders a list of events. If `reports` is nil, the list is on a report's own page and says "this report".
func timeline(
    _ events: [Event], in project: Project, quoting reviews: [Event: Review], linkingTo reports: [Report]? = nil
) -> HTML {
    Tag.ol("timeline") {
        for event in events {
            Tag.li {
                Tag.span {
                    Tag.strong { event.actor?.shownName ?? "Someone" }
                    " \(event.phrase) "
                    if let report = reports?.first(where: { $0.id == event.reportID }) {
                        Tag.a(.href(Pages.report.url(project, Argument(.report, report.id)))) { report.headline }
                    } else if event.reportID != nil {
                        reports == nil ? "this report" : "a report"
                    } else if let task = event.task {
                        Tag.a(.href(Pages.task.url(project, Argument(.task, task.id)))) { task.name }
                    }
                }
                Tag.small { event.at.readable(in: project) }
                if let changes = event.changes { changeList(changes) }
                if let review = reviews[event] { quotation(review.text) }
            }
        }
    }
}

private func changeList(_ changes: [ChangedValue]) -> HTML {
    func shown(_ value: FieldValue?) -> String { value?.description.nonEmpty ?? "(none)" }
    return Tag.dl("changes") {
        for change in changes {
            Tag.dt { change.label }
            Tag.dd {
                Tag.del { shown(change.old) }
                " → "
                Tag.ins { shown(change.new) }
            }
        }
    }
}

extension ChangedValue {
    fileprivate var label: String {
        let labels = [
            "is_public": "Public", "shrink_to_px": "Photo size", "min_photos": "Photos needed",
            "community.rounding_m": "Rounding in metres", "capture.accuracy_m": "Accuracy in metres",
            "capture.is_strict": "Shutter locked without a fix", "capture.sample_count": "Fixes to average",
        ]
        let feature = ProjectFeature.all.first { name == "features.\($0.feature)" }
        return labels[name] ?? feature?.name ?? (entry ?? key).asLabel
    }
}
