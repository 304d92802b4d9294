import HTML
import TrigpointAPI
import TrigpointCommon
import TrigpointRoutes
import TrigpointServices

extension Pages {
    static let jury: PathTemplate = "\(prefix: project)/jury"
    static let score: PathTemplate = "\(prefix: report)/score"
}

extension PageRoutes {
    mutating func addJuryPages(_ services: Services) {
        addScreen(Pages.jury) { context, _ in
            let (slug, caller, list) = try (context.slug, context.caller, context.query(.juryList) ?? .unscored)
            var counts: [JuryList: Int] = [:]
            for list in [JuryList.unscored, .all, .shortlist] {
                counts[list] = try await services.jury.count(list, in: slug, as: caller)
            }
            return try await JuryScreen(
                project: services.projects.project(slug, as: caller), list: list, counts: counts,
                entries: services.jury.entries(list, in: slug, context.page(of: 12), as: caller),
                cursor: context.query(.cursor)
            ).screen
        }
        addForm(Pages.score) { context, form in
            let id = try context.path(.report)
            let score = try Score(score: form.optional("score"), isShortlisted: form["is_shortlisted"] == "true")
            try await services.jury.give(score, to: id, in: context.slug, as: context.caller)
            let page = try context.url(
                Pages.jury, Argument(.juryList, context.query(.juryList)), Argument(.cursor, context.query(.cursor)),
                Argument(.notice, .saved))
            return .redirect(to: page + "#entry-\(id)")
        }
    }
}

private struct JuryScreen {
    let project: Project
    let list: JuryList
    let counts: [JuryList: Int]
    let entries: Page<JuryEntry>
    let cursor: String?

    private var isOver: Bool { project.settings.resultAt != nil }

    var screen: Screen {
        let lists = [
            (JuryList.unscored, localized("To score")), (.all, localized("All entries")),
            (.shortlist, localized("Shortlist")),
        ]
        return Screen(localized("Jury"), in: (project, .jury)) {
            pageHeading(
                localized("Jury"),
                lead: isOver
                    ? Problem.resultIsFixed.translated.detail
                    : localized("You see no names, no votes and no other juror’s scores.")
            ) {
                if project.grants(.owner) {
                    Tag.a("button", .href(Pages.decide.url(project))) {
                        isOver ? localized("Winners and exports") : localized("Jurors and result")
                    }
                }
            }
            Tag.nav("tabs sub-tabs", .aria("label", localized("Jury"))) {
                for (other, name) in lists {
                    Tag.a(
                        .href(Pages.jury.url(project, Argument(.juryList, other))),
                        .aria("current", other == list ? "page" : nil)
                    ) { "\(name) (\(counts[other] ?? 0))" }
                }
            }
            if entries.items.isEmpty {
                emptyState(
                    localized("Nothing here"), localized("Entries that you have scored are under “All entries”."))
            }
            for entry in entries.items { card(entry) }
            nextPageLink(
                Pages.jury, cursor: entries.nextCursor, [Argument(.project, project.slug), Argument(.juryList, list)])
        }
    }

    private func card(_ entry: JuryEntry) -> HTML {
        let url = Pages.score.url(
            project, Argument(.report, entry.id), Argument(.juryList, list), Argument(.cursor, cursor))
        return Tag.article("panel jury-entry", .id("entry-\(entry.id)")) {
            for photo in entry.photos {
                Tag.a(.href(photo.previewURL), .data("zooms", ""), .title(localized("Zoom in"))) {
                    Tag.img(
                        .src(photo.previewURL), .alt(entry.title), .width(photo.width), .height(photo.height),
                        .loading("lazy"))
                }
            }
            Tag.h2 { entry.title.nonEmpty ?? localized("Untitled report") }
            if !entry.description.isEmpty { Tag.p("prose") { entry.description } }
            Tag.form("form", .method("post"), .action(url), .data("saves")) {
                Tag.fieldset("choices chips scores", .disabled(isOver)) {
                    Tag.legend { localized("Your score") }
                    for score in Jury.scores {
                        Tag.label("choice") {
                            Tag.input(
                                .type("radio"), .name("score"), .value(String(score)),
                                .checked(entry.own.score == score))
                            String(score)
                        }
                    }
                }
                if !isOver {
                    Tag.div("pin-advice") {
                        Form(values: ["is_shortlisted": String(entry.own.isShortlisted == true)]).checkbox(
                            "is_shortlisted",
                            localized("Put it on the shortlist. If there is one, only its entries can win"))
                        Tag.button("button primary") { localized("Save") }
                    }
                    Tag.small(.role("status"))
                }
            }
        }
    }
}
