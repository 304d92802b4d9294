import HTML
import TrigpointAPI
import TrigpointCommon
import TrigpointCore
import TrigpointRoutes
import TrigpointServices

/// A queue of reports, with actions on the ticked ones.
struct TriageScreen {
    private enum Queue: String, CaseIterable {
        case new, open, overdue

        var label: String {
            switch self {
            case .new: localized("New")
            case .open: localized("Open")
            case .overdue: localized("Overdue")
            }
        }
    }

    private let context: PageContext
    private let project: Project
    private let forms: [ReportForm]
    private let crews: [Crew]
    private let wards: [String]
    private let templates: [UpdateTemplate]
    private let queue: Queue
    private let reports: FeatureCollection<Report>
    private var counts: [Queue: MatchCount] = [:]
    private let sent: Form
    private let now: Timestamp
    private let ownURL, moreURL: String

    init(_ context: PageContext, sent: Form, _ services: Services) async throws {
        let (slug, caller, given) = try (context.slug, context.caller, context.filter)
        let (project, now) = (
            try await services.projects.project(slug, as: caller, needing: .reviewer), services.clock()
        )
        (self.context, self.project, self.sent, self.now) = (context, project, sent, now)
        (forms, crews) = try await (
            services.forms.forms(of: slug, as: caller).forms, services.crews.crews(in: slug, as: caller)
        )
        (wards, templates) = try await (
            services.areas.wardNames(in: slug, as: caller), services.triage.setup(of: slug, as: caller).templates
        )
        func filter(for queue: Queue) -> ReportFilter {
            var filter = given
            // Someone who rings with a number may be asking about any report.
            guard filter.reference == nil else { return filter }
            // Hidden reports are dealt with under Moderation.
            (filter.isOpen, filter.isHidden) = (true, false)
            if queue == .overdue { filter.dueBefore = now }
            if queue == .new, project.releasesReports { filter.awaitsRelease = true }
            if queue == .new, !project.releasesReports { filter.status = project.settings.statuses.first }
            return filter
        }
        queue = try context.query(.queue).flatMap(Queue.init) ?? .new
        reports = try await services.reports.reports(
            in: slug, matching: filter(for: queue), context.page(of: 30), as: caller)
        (ownURL, moreURL) = try (context.triageURL(), context.triageURL(Argument(.cursor, reports.nextCursor)))
        for queue in Queue.allCases {
            counts[queue] = try await services.reports.count(in: slug, matching: filter(for: queue), as: caller)
        }
    }

    var screen: Screen {
        Screen(localized("Triage"), .wide, in: (project, .triage)) {
            pageHeading(localized("Triage")) {
                if !reports.features.isEmpty {
                    Tag.button("button needs-script", .type("button"), .name("keys")) { localized("Keys") }
                }
                if project.grants(.owner) {
                    Tag.a("button", .href(Pages.triageSetup.url(project))) { localized("Rules and targets") }
                }
            }
            Tag.nav("tabs sub-tabs", .aria("label", localized("Queues"))) {
                for other in Queue.allCases {
                    let kept = (try? context.filter.arguments.filter { $0.name != Parameter.reference.name }) ?? []
                    Tag.a(
                        .href(
                            Pages.triage.filled(
                                with: [Argument(.project, project.slug), Argument(.queue, other.rawValue)] + kept)),
                        .aria("current", other == queue ? "page" : nil)
                    ) {
                        other.label
                        if case .exactly(let count) = counts[other] { " (\(count.grouped))" }
                    }
                }
            }
            filters
            if let problem = sent.problem {
                Tag.p("alert", .role("alert")) { problem.detail(calling: localized("The update")) }
            }
            if reports.features.isEmpty { nothing } else { list }
            if reports.nextCursor != nil { Tag.a("button more", .href(moreURL)) { localized("Show more") } }
            keysDialog(keys, note: localized("With nothing ticked, a key acts on the report that you are on."))
        }
    }

    private var keys: [(String, String)] {
        [
            ("j", localized("Next report")), ("k", localized("Previous report")), ("x", localized("Tick or untick")),
            ("o", localized("Open the report")),
        ]
            + (project.releasesReports ? [("r", localized("Release"))] : [])
            + [
                ("c", localized("Close as cleaned")), ("e", localized("Reject")), ("m", localized("Merge")),
                ("#", localized("Move to bin")), ("u", localized("Write an update")),
                ("?", localized("Show these keys")),
            ]
    }

    private var nothing: HTML {
        queue == .overdue && project.settings.targets == nil
            ? emptyState(localized("No target times"), localized("An owner can set them under “Rules and targets”."))
            : emptyState(localized("Nothing here"), localized("No report in this queue matches."))
    }

    private var filters: HTML {
        let form = Form(values: context.request.query, idSuffix: "-filter")
        return Tag.form("analysis-controls", .action(Pages.triage.url(project)), .role("search")) {
            form.hidden(Parameter.queue.name)
            form.input(Parameter.reference.name, localized("Reference"), .type("number"))
            if let field = forms.distinctFields.first(where: \.kind.hasChoices) {
                form.select(
                    Parameter.field(field.key).name, field.shownTitle,
                    options: [("", localized("Any"))] + field.choices.map { ($0, $0.asLabel.translatedWord) })
            }
            if !wards.isEmpty {
                form.select(
                    Parameter.ward.name, localized("Ward"), options: [("", localized("Any"))] + wards.map { ($0, $0) })
            }
            if !crews.isEmpty {
                form.select(
                    Parameter.sentTo.name, localized("Crew"),
                    options: [("", localized("Any"))] + crews.map { ($0.id.description, $0.name) })
            }
            Tag.div("actions") { Tag.button("button") { localized("Show") } }
        }
    }

    private var list: HTML {
        func button(_ label: String, _ verdict: String, style: String = "") -> HTML {
            Tag.button(.classes("button \(style)"), .name("verdict"), .value(verdict)) { label }
        }
        return Tag.form("triage", .method("post"), .action(ownURL), .data("triage")) {
            // Enter presses a form's first button, which must not be one that acts.
            Tag.button(.disabled(), .hidden())
            Tag.ul("triage-list") { for report in reports.features { row(report) } }
            Tag.section("panel triage-actions", .aria("label", localized("Ticked reports"))) {
                Tag.div("actions") {
                    if project.releasesReports { button(localized("Release"), "release", style: "primary") }
                    button(localized("Close"), "close")
                    button(localized("Reject"), "reject")
                    button(localized("Merge"), "merge")
                    button(localized("Move to bin"), "delete", style: "danger")
                }
                Tag.details("form", .open(!sent["text"].isEmpty)) {
                    Tag.summary {
                        crews.isEmpty
                            ? localized("Add a public update") : localized("Add a public update, or choose a crew")
                    }
                    Tag.div("form") {
                        sent.updateControls(templates, label: localized("Update to post with the action"))
                        Tag.div("actions") { button(localized("Post only the update"), "update") }
                        if !crews.isEmpty {
                            sent.select(
                                "to_crew", localized("Send to"),
                                options: crews.map { ($0.id.description, $0.name) } + [("", localized("No crew"))])
                            Tag.div("actions") { button(localized("Send to the crew"), "assign") }
                        }
                    }
                }
            }
        }
    }

    private func row(_ report: Report) -> HTML {
        let name = [report.reference.map(String.init), report.shortName(among: forms)].compactMap(\.self).joined(
            separator: " · ")
        let values = forms.distinctFields.filter { project.privateFields?.contains($0.key) != true }.compactMap {
            field in
            report.fields[field.key].map { "\(field.shownTitle): \($0)" }
        }
        return Tag.li("panel triage-row", .tabIndex(-1)) {
            Tag.input(
                .type("checkbox"), .name("report.\(report.id)"), .value(String(report.version)),
                .checked(sent["report.\(report.id)"] == String(report.version)),
                .aria("label", localized("Tick \(name)")))
            Tag.div("triage-text") {
                Tag.div("actions") {
                    Tag.a(.href(report.url(in: project)), .data("opens")) { Tag.strong { name } }
                    report.statusBadge(in: project)
                    if report.isOverdue(at: now) {
                        Tag.span("badge status-badge", .data("meaning", "overdue")) { localized("Overdue") }
                    }
                    if let withheld = report.withheld { badge(withheld.label) }
                }
                Tag.small {
                    [
                        report.address, report.ward ?? report.town?.readable, report.createdAt.readable(in: project),
                        report.crew.map { localized("for \($0.name)") },
                        report.sightings.map { localized("seen by \($0) more") },
                    ]
                    .compactMap(\.self).joined(separator: " · ")
                }
                Tag.p("prose") { report.properties.description }
                Tag.small { values.joined(separator: " · ") }
            }
            Tag.div("triage-photos") {
                for (number, photo) in zip(1..., report.photos) {
                    Tag.a(.href(photo.published.previewURL), .data("zooms", ""), .title(localized("Zoom in"))) {
                        Tag.img(
                            .src(photo.cardURL ?? photo.thumbnailURL), .alt(localized("Photo \(number)")),
                            .loading("lazy"))
                    }
                }
            }
        }
    }
}

extension Project {
    var releasesReports: Bool { isPublic && has(.holdForRelease) }
}
