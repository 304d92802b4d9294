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
        return screen(areRemoved ? "Removed" : "To decide", at: page, cursor: cases.nextCursor) {
            if !areRemoved, awaitingRelease != .zero {
                Tag.div("callout release-notice") {
                    Tag.p {
                        "\(awaitingRelease.readable) to release. Until then the public gets no text, and a photo only if its faces have been hidden."
                    }
                    Tag.a("button primary", .href(Pages.releases.url(project))) { "Check and release" }
                }
            } else if cases.items.isEmpty {
                emptyState(
                    areRemoved ? "Nothing has been removed" : "Nothing waits",
                    areRemoved
                        ? "What you remove can be restored here." : "What is flagged or needs approval appears here.")
            }
            for item in cases.items { card(item, from: areRemoved ? .removed : .queue) }
        }
    }

    func blocked(_ people: Page<Person>, _ form: Form) -> Screen {
        screen("Blocked", at: Pages.blocks, cursor: people.nextCursor) {
            panel(
                "Block someone",
                lead: "They can still read, and delete what they wrote. Their posts stay until you remove them."
            ) {
                form.post(to: Pages.blocks.url(project), button: "Block") {
                    form.input("user", "User name", .required())
                }
            }
            Tag.ul("panel rows") {
                for person in people.items {
                    listRow(person.name, detail: nil, actions: { blockButton("Unblock", field: "unblock", person) })
                }
            }
        }
    }

    func feedback(_ feedback: Page<Feedback>) -> Screen {
        screen("Feedback", at: Pages.feedback, cursor: feedback.nextCursor) {
            if feedback.items.isEmpty {
                emptyState("No feedback yet", "People can write to you from the gallery and the app.")
            }
            for item in feedback.items {
                Tag.article("panel") {
                    Tag.small {
                        "\(item.author?.name ?? "Someone with no account") · \(item.createdAt.readable(in: project))"
                    }
                    Tag.p("prose") { item.text }
                }
            }
        }
    }

    func statistics(_ days: [DayCount]) -> Screen {
        let columns: [(name: String, value: KeyPath<DayCount, Int>)] = [
            ("Posts", \.posts), ("People", \.people), ("Views", \.views),
        ]
        return screen("Statistics", at: Pages.statistics, cursor: nil) {
            Tag.p("muted") {
                "People are those who joined, posted, commented or voted. A reader adds one view to a post a day."
            }
            table("The last \(days.count) days", headings: ["Day"] + columns.map(\.name)) {
                for day in days {
                    Tag.tr {
                        Tag.td { day.date.readable }
                        for (name, value) in columns {
                            let (count, most) = (
                                String(day[keyPath: value]), days.map { $0[keyPath: value] }.max() ?? 0
                            )
                            Tag.td("bar") {
                                Tag.span(.data("unit", name.lowercased())) { count }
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
        let releases = project.has(.holdForRelease) || awaitingRelease != .zero ? [("To release", Pages.releases)] : []
        let pages =
            [("To decide", Pages.moderation)] + releases + [("Removed", Pages.removed), ("Blocked", Pages.blocks)]
        let owners = project.grants(.owner) ? [("Feedback", Pages.feedback), ("Statistics", Pages.statistics)] : []
        return Screen(title, in: (project, .moderation)) {
            subTabs("Moderation", pages + owners, current: page) { $0.url(project) }
            pageHeading(title)
            content()
            nextPageLink(page, cursor: cursor, [Argument(.project, project.slug)])
        }
    }

    private func card(_ item: ModerationCase, from place: RulingReturnPage) -> HTML {
        let (report, comment) = (item.report, item.comment)
        let (author, state) = comment.map { ($0.author, $0.withheld) } ?? (report.author, report.withheld)
        return Tag.article("panel case") {
            Tag.div("case-photos") {
                for photo in report.photos.prefix(comment == nil ? .max : 1) {
                    Tag.img(.src(photo.cardURL ?? photo.thumbnailURL), .alt(""), .loading("lazy"))
                }
            }
            Tag.div("form") {
                Tag.div {
                    Tag.h2 {
                        if comment != nil { "Comment on " }
                        Tag.a(.href(report.url(in: project))) { report.headline }
                    }
                    Tag.small {
                        "By \(author?.name ?? "someone")\(report.place.map { " at \($0.name)" } ?? "") · \(state?.label ?? "Flagged, and still public")"
                    }
                }
                quotation(comment?.text ?? report.properties.description)
                for flag in item.flags {
                    Tag.small("prose") {
                        "Flagged by \(flag.author.name)\(flag.counts ? "" : " (a new account)")"
                        if !flag.reason.isEmpty { ": \(flag.reason)" }
                    }
                }
                Tag.div("actions") {
                    rulingButtons(report, comment: comment, in: project, isCase: true, from: place)
                    if let author, author.id != reviewer?.id {
                        blockButton("Block \(author.name)", field: "user", author)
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
