import HTML
import TrigpointAPI
import TrigpointCommon
import TrigpointRoutes
import TrigpointServices

/// The reports that await release, or the ticked ones among them, each with what the public would get.
struct ReleaseScreen {
    private let frame: ModerationScreens
    private let reports: FeatureCollection<Report>
    private let fields: [FormField]
    private let isSelection: Bool
    private let shownAt: Timestamp
    private let sent: Form

    init(_ context: PageContext, sent: Form, _ services: Services) async throws {
        (self.sent, shownAt) = (sent, services.clock())
        frame = try await ModerationScreens(context, services)
        let selection = try context.query(.reports)
        isSelection = selection != nil
        if let selection {
            let ticked = try await services.reports.reports(selected: selection, in: context.slug, as: context.caller)
            reports = FeatureCollection(ticked.filter { $0.awaitsRelease == true })
        } else {
            reports = try await services.releases.waiting(in: context.slug, context.page(of: 30), as: context.caller)
        }
        let privateKeys = frame.project.privateFields ?? []
        fields = try await services.forms.forms(of: context.slug, as: context.caller).forms.distinctFields.filter {
            !privateKeys.contains($0.key)
        }
    }

    private var project: Project { frame.project }

    var screen: Screen {
        let shown = reports.features
        return frame.screen(localized("To release"), at: Pages.releases, cursor: reports.nextCursor) {
            if let problem = sent.problem { Tag.p("alert", .role("alert")) { problem.detail } }
            if shown.isEmpty {
                emptyState(
                    localized("Nothing is waiting"),
                    isSelection
                        ? localized("The ticked reports have all been released.")
                        : localized(
                            "New reports appear here if the project has “Release before publishing” switched on."))
            } else {
                Tag.p("muted") {
                    shown.contains { $0.photos.contains { $0.hiding == .automatic } }
                        ? localized(
                            "Photos that the machine has checked are public already, so look for faces and number plates that it has missed. The rest is public once you release it. Look for names and phone numbers."
                        )
                        : localized(
                            "The public gets what you see here once you release it. Look for names, phone numbers, faces and number plates."
                        )
                }
                for report in shown { card(report) }
                Tag.div("actions") {
                    if shown.count > 1 { button(localized("Release these \(shown.count)"), for: shown) }
                    if !isSelection, frame.awaitingRelease != .exactly(shown.count) { releaseAll }
                }
            }
        }
    }

    private var releaseAll: HTML {
        let question =
            localized(
                "\(frame.awaitingRelease.readable) will be public in full, also those not shown here. Release them?")
        return Tag.form(.method("post"), .action(Pages.releases.url(project)), .data("confirm", question)) {
            Form(values: ["before": shownAt.description]).hidden("before")
            Tag.button("button") { localized("Release all that wait") }
        }
    }

    private func card(_ report: Report) -> HTML {
        let byline = [
            report.author.map { localized("By \($0.name)") }, report.place.map { localized("at \($0.name)") },
            report.createdAt.readable(in: project),
        ]
        return Tag.article("panel case") {
            Tag.div("case-photos") {
                if report.photos.isEmpty { Tag.small { localized("No photo") } }
                for (number, photo) in zip(1..., report.photos) {
                    Tag.a(.href(photo.published.previewURL), .data("zooms", ""), .title(localized("Zoom in"))) {
                        Tag.img(
                            .src(photo.cardURL ?? photo.thumbnailURL), .alt(localized("Photo \(number)")),
                            .loading("lazy"))
                    }
                }
            }
            Tag.div("form") {
                Tag.div {
                    Tag.h2 {
                        Tag.a(.href(report.url(in: project))) {
                            report.after == nil ? report.headline : localized("“After” photos")
                        }
                    }
                    Tag.small { byline.compactMap(\.self).joined(separator: " · ") }
                }
                quotation(report.properties.description)
                for note in Set(report.photos.compactMap { $0.hidingNote(in: project) }).sorted() { Tag.small { note } }
                factList(fields.map { Fact($0.shownTitle, report.fields[$0.key]?.description) })
                Tag.div("actions") {
                    button(localized("Release"), for: [report])
                    Tag.a("button", .href(report.url(in: project))) { localized("Edit or black out") }
                    if report.after == nil {
                        rulingButtons(report, comment: nil, in: project, isCase: false, from: .releases)
                    }
                }
            }
        }
    }

    private func button(_ label: String, for reports: [Report]) -> HTML {
        Tag.form(.method("post"), .action(Pages.releases.url(project))) {
            for report in reports {
                Tag.input(.type("hidden"), .name("report.\(report.id)"), .value(String(report.version)))
            }
            Tag.button("button primary") { label }
        }
    }
}
