import HTML
import TrigpointAPI
import TrigpointCommon
import TrigpointRoutes
import TrigpointServices

extension Pages {
    static let decide: PathTemplate = "\(prefix: project)/decide"
}

extension PageRoutes {
    mutating func addResultPages(_ services: Services) {
        addScreen(Pages.results) { context, _ in
            try await resultsScreen(
                services.results.result(of: context.slug, as: context.caller),
                in: services.projects.project(context.slug, as: context.caller))
        }
        addScreen(Pages.decide) { context, sent in
            let (slug, caller) = (try context.slug, context.caller)
            let project = try await services.projects.project(slug, as: caller, needing: .owner)
            let given = Form(
                values: ["basis": "jury", "winning_places": "3"].merging(context.request.query) { $1 }.merging(
                    sent.values
                ) { $1 }, problem: sent.problem)
            let result =
                try await project.settings.resultAt == nil
                ? services.results.preview(
                    ResultDraft(basis: given.required("basis"), winningPlaces: given.optional("winning_places")),
                    in: slug, as: caller)
                : services.results.result(of: slug, as: caller)
            var entrants: [User.ID: Entrant] = [:]
            for author in result.entries.compactMap(\.report?.author) {
                entrants[author.id] = try await services.entrants.entrant(author, in: slug, as: caller)
            }
            let isClosed = project.closesAt.map { services.clock() >= $0 } == true
            return DecisionScreen(project: project, result: result, entrants: entrants, isClosed: isClosed, form: given)
                .screen
        } onSubmit: { context, form in
            _ = try await services.projects.project(context.slug, as: context.caller, needing: .owner)
            let draft = try ResultDraft(
                basis: form.required("basis"), winningPlaces: form.optional("winning_places"), message: form["message"],
                fingerprint: form.optional("fingerprint"))
            _ = try await services.results.publish(draft, in: context.slug, as: context.caller)
            return context.redirect(to: Pages.results)
        }
    }
}

private func resultsScreen(_ result: ContestResult, in project: Project) -> Screen {
    func grid(_ entries: [PlacedEntry], _ style: String) -> HTML {
        Tag.ol(.classes("post-grid \(style)")) {
            for entry in entries {
                Tag.li {
                    Tag.span("place") { placeName(entry.place, isTied: entry.isTied) }
                    if let report = entry.report {
                        Tag.a(.href(report.url(in: project))) {
                            if let card = report.photos.first?.cardURL {
                                Tag.img(.src(card), .alt(""), .loading("lazy"))
                            }
                            Tag.strong { report.headline }
                        }
                        Tag.span { entry.realName ?? report.author?.name ?? "" }
                    } else {
                        Tag.div("withdrawn") { localized("Withdrawn") }
                    }
                    Tag.small { entry.standing }
                }
            }
        }
    }
    let (winners, others) = (result.entries.filter(\.isWinner), result.entries.filter { !$0.isWinner })
    let day = result.publishedAt?.readableDay(in: project) ?? ""
    var screen = Screen(localized("Results"), .wide, in: (project, .gallery)) {
        pageHeading(
            localized("Results"),
            lead: result.basis == .jury
                ? localized("Chosen by the jury. Published on \(day).")
                : localized("Chosen by your votes. Published on \(day)."))
        galleryNavigation(project, current: Pages.results)
        if !result.message.isEmpty { Tag.p("prose") { result.message } }
        grid(winners, "winners")
        if !others.isEmpty {
            Tag.h2 { localized("Also placed") }
            grid(others, "")
        }
    }
    screen.preview = LinkPreview(of: project, at: Pages.results, showing: winners.first?.report)
    return screen
}

func placeName(_ place: Int, isTied: Bool) -> String {
    isTied ? localized("Joint place \(place)") : localized("Place \(place)")
}

extension PlacedEntry {
    fileprivate var standing: String {
        meanScore.map { localized("\($0.fixed(2)) out of 10") } ?? netVotes.counting("vote")
    }
}

/// The organiser's page: the ranking as it would be published and, afterwards, the winners' contacts.
private struct DecisionScreen {
    let project: Project
    let result: ContestResult
    let entrants: [User.ID: Entrant]
    let isClosed: Bool
    let form: Form

    private var isPublished: Bool { result.publishedAt != nil }

    var screen: Screen {
        Screen("Result", .wide, in: (project, .jury)) {
            pageHeading(
                isPublished ? "Winners" : "Decide the result",
                lead: isPublished
                    ? "Winners have been told in their inbox, and by e-mail if that is their contact."
                    : "Nobody else sees this until you publish it.")
            if !isPublished {
                let choice = Form(values: form.values, idSuffix: "-choice")
                Tag.form("analysis-controls", .action(Pages.decide.url(project))) {
                    choice.select("basis", "Decided by", options: [("jury", "The jury"), ("votes", "Votes")])
                    choice.select(
                        "winning_places", "Winning places", options: (1...20).map { (String($0), String($0)) })
                    Tag.div("actions") { Tag.button("button") { "Show" } }
                }
            }
            if result.entries.isEmpty {
                emptyState(
                    "Nothing to rank yet",
                    result.basis == .jury
                        ? "No entry has a score. Jurors are the project’s viewers, reviewers and owners."
                        : "No entry has more votes up than down.")
            } else {
                ranking
                if !isPublished { publishing }
            }
            panel("Export", lead: "Entries come with names and contacts. Voters get a code instead of a name.") {
                for format in [ExportFormat.xlsx, .csv] {
                    Tag.div("actions") {
                        for name in ["entries", "votes", "scores"] {
                            Tag.a(
                                "button",
                                .href(
                                    API.exportContest.path.url(
                                        project, Argument(.contestTable, name), Argument(.exportFormat, format)))
                            ) { "\(name.asLabel) (\(format))" }
                        }
                    }
                }
            }
        }
    }

    /// Entrants stay unnamed until the contest has closed, because the organiser may be a juror too.
    private var ranking: HTML {
        table(
            "Ranking",
            headings: ["Place", "Entry", result.basis == .jury ? "Score" : "Votes"]
                + (isClosed || isPublished ? ["Entrant"] : [])
        ) {
            for entry in result.entries {
                Tag.tr {
                    Tag.td {
                        "\(entry.isTied ? "=" : "")\(entry.place) "
                        if entry.isWinner { badge("Wins") }
                    }
                    Tag.td {
                        entry.report.map { report in Tag.a(.href(report.url(in: project))) { report.headline } }
                            ?? HTML(text: "Withdrawn")
                    }
                    Tag.td { entry.standing }
                    if isClosed || isPublished {
                        Tag.td {
                            if let author = entry.report?.author {
                                entrants[author.id]?.realName ?? author.name
                                Tag.small { entrants[author.id]?.contact ?? "No contact given" }
                            }
                        }
                    }
                }
            }
        }
    }

    @HTMLBuilder private var publishing: HTML {
        if isClosed {
            let fixed = Form(
                values: form.values.merging(["fingerprint": result.fingerprint]) { $1 }, problem: form.problem)
            Tag.form(
                "form panel", .method("post"), .action(Pages.decide.url(project)),
                .data("confirm", "The result can never be changed, and the winners are told at once. Publish it?")
            ) {
                if let problem = form.problem, problem.field != "message" {
                    Tag.p("alert", .role("alert")) { problem.detail }
                }
                for name in ["basis", "winning_places", "fingerprint"] { fixed.hidden(name) }
                fixed.textArea("message", "A few words for the results page", help: "Optional.")
                Tag.div("actions") { Tag.button("button primary") { "Publish the result" } }
            }
        } else {
            Tag.p("callout") {
                "You can publish this once the last day for posts has passed. That day is under Settings."
            }
        }
    }
}
