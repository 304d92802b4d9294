import Foundation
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
            return Screen(localized("History"), in: (project, .history)) {
                pageHeading(
                    localized("History"),
                    lead: localized("Who did what, newest first. Times are in \(project.timeZone)."))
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
                Tag.span { sentence(of: event, about: subject(of: event, in: project, among: reports)) }
                Tag.small { event.at.readable(in: project) }
                if let changes = event.changes { changeList(changes) }
                if let review = reviews[event] { quotation(review.text) }
            }
        }
    }
}

/// Renders an event's sentence, with the markup for the actor and the subject wherever the language puts them.
private func sentence(of event: Event, about subject: HTML) -> HTML {
    let (actorMark, subjectMark) = ("\u{1}", "\u{2}")
    let actor = Tag.strong { event.actor?.shownName ?? localized("Someone") }
    let text = event.sentence(by: actorMark, about: subjectMark)
    return HTML {
        for (index, part) in text.components(separatedBy: actorMark).enumerated() {
            if index > 0 { actor }
            for (place, words) in part.components(separatedBy: subjectMark).enumerated() {
                if place > 0 { subject }
                words
            }
        }
    }
}

/// Renders the report or the task that an event is about.
@HTMLBuilder private func subject(of event: Event, in project: Project, among reports: [Report]?) -> HTML {
    if let report = reports?.first(where: { $0.id == event.reportID }) {
        Tag.a(.href(Pages.report.url(project, Argument(.report, report.id)))) { report.headline }
    } else if event.reportID != nil {
        reports == nil ? localized("this report") : localized("a report")
    } else if let task = event.task {
        Tag.a(.href(Pages.task.url(project, Argument(.task, task.id)))) { task.name }
    }
}

private func changeList(_ changes: [ChangedValue]) -> HTML {
    func shown(_ value: FieldValue?) -> String { value?.description.nonEmpty ?? localized("(none)") }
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
            "is_public": localized("Public"), "shrink_to_px": localized("Photo size"),
            "min_photos": localized("Photos needed"),
            "community.rounding_m": localized("Rounding in metres"),
            "capture.accuracy_m": localized("Accuracy in metres"),
            "capture.is_strict": localized("Shutter locked without a fix"),
            "capture.sample_count": localized("Fixes to average"),
            "capture.requires_stillness": localized("Requires stillness"),
            "capture.allows_manual_position": localized("Allows manual position"),
            "community.feed_order": localized("Feed order"), "community.flag_threshold": localized("Flag threshold"),
            "community.opens_on": localized("Opens on"), "community.closes_on": localized("Closes on"),
            "community.entry_limit": localized("Entry limit"),
        ]
        let feature = FeatureGroup.all.flatMap(\.features).first { name == "features.\($0.feature)" }
        return labels[name] ?? feature?.name ?? entry?.asLabel.translatedWord ?? Event.wording(ofProperty: key).asLabel
    }
}
