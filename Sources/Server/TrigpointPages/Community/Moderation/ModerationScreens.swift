import HTML
import TrigpointAPI
import TrigpointCommon
import TrigpointRoutes
import TrigpointServices

/// The pages under a project's Moderation tab.
struct ModerationScreens {
    let project: Project
    let awaitingRelease: MatchCount
    private let reviewer: User?

    init(_ context: PageContext, _ services: Services) async throws {
        awaitingRelease = try await services.releases.count(in: context.slug, as: context.caller)
        (project, reviewer) = (
            try await services.projects.project(context.slug, as: context.caller), context.caller.user
        )
    }

    func cases(_ cases: Page<ModerationCase>, areRemoved: Bool) -> Screen {
        let page = areRemoved ? Pages.removed : Pages.moderation
        return screen(areRemoved ? localized("Taken down") : localized("To decide"), at: page, cursor: cases.nextCursor)
        {
            if !areRemoved, awaitingRelease != .zero {
                Tag.div("callout release-notice") {
                    Tag.p {
                        localized(
                            "\(awaitingRelease.readable) to release. Until then the public gets no text, and a photo only if its faces have been hidden."
                        )
                    }
                    Tag.a("button primary", .href(Pages.releases.url(project))) { localized("Check and release") }
                }
            } else if cases.items.isEmpty {
                emptyState(
                    areRemoved ? localized("Nothing has been taken down") : localized("Nothing is waiting"),
                    areRemoved
                        ? localized("What you take down can be restored here.")
                        : localized("What is flagged or needs approval appears here."))
            }
            for item in cases.items { card(item, from: areRemoved ? .removed : .queue) }
        }
    }

    func blocked(_ people: Page<Person>, _ form: Form) -> Screen {
        screen(localized("Blocked people"), at: Pages.blocks, cursor: people.nextCursor) {
            panel(
                localized("Block someone"),
                lead: localized(
                    "They can still read, and delete what they wrote. Their posts stay until you take them down.")
            ) {
                form.post(to: Pages.blocks.url(project), button: localized("Block")) {
                    form.input("user", localized("User name"), .required())
                }
            }
            Tag.ul("panel rows") {
                for person in people.items {
                    listRow(
                        person.name, detail: nil,
                        actions: { blockButton(localized("Unblock"), field: "unblock", person) })
                }
            }
        }
    }

    func feedback(_ feedback: Page<Feedback>) -> Screen {
        screen(localized("Feedback"), at: Pages.feedback, cursor: feedback.nextCursor) {
            if feedback.items.isEmpty {
                emptyState(
                    localized("No feedback yet"), localized("People can write to you from the gallery and the app."))
            }
            for item in feedback.items {
                Tag.article("panel") {
                    Tag.small {
                        let author = item.author?.name ?? localized("Someone with no account")
                        "\(author) · \(item.createdAt.readable(in: project))"
                    }
                    Tag.p("prose") { item.text }
                }
            }
        }
    }

    func statistics(_ days: [DayCount]) -> Screen {
        let columns: [(name: String, unit: String, value: KeyPath<DayCount, Int>)] = [
            (localized("Posts"), "posts", \.posts), (localized("People"), "people", \.people),
            (localized("Views"), "views", \.views),
        ]
        return screen(localized("Statistics"), at: Pages.statistics, cursor: nil) {
            Tag.p("muted") {
                localized(
                    "People are those who joined, posted, commented or voted. Each reader counts as one view per post and day."
                )
            }
            table(localized("The last \(days.count) days"), headings: [localized("Day")] + columns.map(\.name)) {
                for day in days {
                    Tag.tr {
                        Tag.td { day.date.readable }
                        for (_, unit, value) in columns {
                            let (count, most) = (
                                String(day[keyPath: value]), days.map { $0[keyPath: value] }.max() ?? 0
                            )
                            Tag.td("bar") {
                                Tag.span(.data("unit", unit.translatedWord)) { count }
                                Tag.meter(.value(count), .max(max(most, 1)), .aria("hidden", "true"))
                            }
                        }
                    }
                }
            }
        }
    }

    func screen(
        _ title: String, at page: PathTemplate, cursor: String?, @HTMLBuilder content: () -> HTML
    ) -> Screen {
        let releases =
            project.has(.holdForRelease) || awaitingRelease != .zero ? [(localized("To release"), Pages.releases)] : []
        let pages =
            [(localized("To decide"), Pages.moderation)] + releases + [
                (localized("Taken down"), Pages.removed), (localized("Blocked people"), Pages.blocks),
            ]
        let owners =
            project.grants(.owner)
            ? [(localized("Feedback"), Pages.feedback), (localized("Statistics"), Pages.statistics)] : []
        return Screen(title, in: (project, .moderation)) {
            subTabs(localized("Moderation"), pages + owners, current: page) { $0.url(project) }
            pageHeading(title)
            content()
            nextPageLink(page, cursor: cursor, [Argument(.project, project.slug)])
        }
    }

    private func card(_ item: ModerationCase, from place: RulingReturnPage) -> HTML {
        let (report, comment) = (item.report, item.comment)
        let (author, state) = comment.map { ($0.author, $0.withheld) } ?? (report.author, report.withheld)
        let name = author?.name ?? localized("someone")
        let byline = report.place.map { localized("By \(name) at \($0.name)") } ?? localized("By \(name)")
        return Tag.article("panel case") {
            Tag.div("case-photos") {
                for photo in report.photos.prefix(comment == nil ? .max : 1) {
                    Tag.img(.src(photo.cardURL ?? photo.thumbnailURL), .alt(""), .loading("lazy"))
                }
            }
            Tag.div("form") {
                Tag.div {
                    Tag.h2 {
                        if comment != nil { localized("Comment on") + " " }
                        Tag.a(.href(report.url(in: project))) { report.headline }
                    }
                    Tag.small { byline + " · " + (state?.label ?? localized("Flagged, and still public")) }
                }
                quotation(comment?.text ?? report.properties.description)
                for flag in item.flags {
                    Tag.small("prose") {
                        flag.counts
                            ? localized("Flagged by \(flag.author.name)")
                            : localized("Flagged by \(flag.author.name) (a new account)")
                        if !flag.reason.isEmpty { ": \(flag.reason)" }
                    }
                }
                Tag.div("actions") {
                    rulingButtons(report, comment: comment, in: project, isCase: true, from: place)
                    if let author, author.id != reviewer?.id {
                        blockButton(localized("Block \(author.name)"), field: "user", author)
                    }
                }
            }
        }
    }

    private func blockButton(_ label: String, field: String, _ person: Person) -> HTML {
        Tag.form(.method("post"), .action(Pages.blocks.url(project))) {
            Tag.button("button", .name(field), .value(person.name)) { label }
        }
    }
}
