import HTML
import TrigpointAPI
import TrigpointCommon
import TrigpointRoutes
import TrigpointServices

extension Pages {
    static let decide: PathTemplate = "\(prefix: project)/decide"
    static let jurors: PathTemplate = "\(prefix: project)/jurors"
}

extension PageRoutes {
    mutating func addDecisionPage(_ services: Services) {
        let screen: ScreenBuilder = { try await DecisionScreen($0, sent: $1, services).screen }
        addScreen(Pages.decide, screen) { context, form in
            _ = try await services.projects.project(context.slug, as: context.caller, needing: .owner)
            guard form["action"] != "show" else { return context.show(try await screen(context, form)) }
            let draft = try ResultDraft(
                basis: form.required("basis"), winningPlaces: form.optional("winning_places"), message: form["message"],
                fingerprint: form.optional("fingerprint"))
            _ = try await services.results.publish(draft, in: context.slug, as: context.caller)
            return context.redirect(to: Pages.results)
        }
        addForm(Pages.jurors, on: screen) { context, form in
            if form["action"] == "remove" {
                try await services.jurors.remove(form["user"], from: context.slug, as: context.caller)
            } else {
                try await services.jurors.add(form["user"], to: context.slug, as: context.caller)
            }
            return context.redirect(to: Pages.decide, notice: .saved)
        }
    }
}

/// The organiser's page: the jury, the ranking as it would be published and, afterwards, the winners' contacts.
private struct DecisionScreen {
    private let project: Project
    private let result: ContestResult
    private let jurors: [Jurors.Juror]
    private var entrants: [User.ID: Entrant] = [:]
    private let isClosed, canSendMail: Bool
    private let sent, choices: Form

    init(_ context: PageContext, sent: Form, _ services: Services) async throws {
        let (slug, caller) = (try context.slug, context.caller)
        project = try await services.projects.project(slug, as: caller, needing: .owner)
        let values = ["basis": "jury", "winning_places": "3"].merging(context.request.query) { $1 }
        self.sent = sent
        choices = Form(values: values.merging(sent.values) { $1 }, problem: sent.ifSent(with: "basis").problem)
        result =
            try await project.settings.resultAt == nil
            ? services.results.preview(
                ResultDraft(basis: choices.required("basis"), winningPlaces: choices.optional("winning_places")),
                in: slug, as: caller)
            : services.results.result(of: slug, as: caller)
        jurors = try await services.jurors.jurors(of: slug, as: caller)
        isClosed = project.closesAt.map { services.clock() >= $0 } == true
        canSendMail = services.following.canSendMail
        for author in result.entries.compactMap(\.report?.author) {
            entrants[author.id] = try await services.entrants.entrant(author, in: slug, as: caller)
        }
    }

    private var isPublished: Bool { result.publishedAt != nil }

    var screen: Screen {
        Screen(localized("Result"), .wide, in: (project, .jury)) {
            if isPublished {
                pageHeading(
                    localized("Winners"),
                    lead: canSendMail
                        ? localized("Winners have been told in their inbox, and by e-mail if that is their contact.")
                        : localized(
                            "This server sends no e-mail, so contact the winners yourself. They have been told only in their inbox."
                        )
                )
                ranking
            } else {
                pageHeading(
                    localized("Decide the result"), lead: localized("Nobody else sees this until you publish it."))
                decision
                jury
            }
            exports
        }
    }

    /// The choices and the button share a form, so that a choice which was never shown cannot go unnoticed.
    private var decision: HTML {
        Tag.form("form", .method("post"), .action(Pages.decide.url(project)), .data("previews")) {
            if let problem = choices.problem, problem.field != "message" {
                Tag.p("alert", .role("alert")) { problem.detail }
            }
            Tag.div("analysis-controls") {
                choices.select(
                    "basis", localized("Decided by"),
                    options: [
                        ("jury", localized("The jury")), ("scores", localized("The jury, without its shortlist")),
                        ("votes", localized("Votes")),
                    ])
                choices.select(
                    "winning_places", localized("Winning places"), options: (1...20).map { (String($0), String($0)) })
                Tag.div("actions") { Tag.button("button", .name("action"), .value("show")) { localized("Show") } }
            }
            if result.entries.isEmpty {
                emptyState(
                    localized("Nothing to rank yet"),
                    result.basis != .votes
                        ? localized("No entry has a score.") : localized("No entry has more votes up than down."))
            } else {
                for warning in result.warnings { Tag.p("callout") { warning } }
                ranking
                publishing
            }
        }
    }

    /// Entrants stay unnamed until the contest has closed, because the organiser may be a juror too.
    private var ranking: HTML {
        table(
            localized("Ranking"),
            headings: [
                localized("Rank"), localized("Entry"), result.basis != .votes ? localized("Score") : localized("Votes"),
            ]
                + (isClosed || isPublished ? [localized("Entrant")] : [])
        ) {
            for entry in result.entries {
                Tag.tr {
                    Tag.td {
                        "\(entry.isTied ? "=" : "")\(entry.place) "
                        if entry.isWinner { badge(localized("Wins")) }
                    }
                    Tag.td { entry.report.map(links) ?? HTML(text: localized("Withdrawn")) }
                    Tag.td { entry.standing }
                    if isClosed || isPublished {
                        Tag.td {
                            if let author = entry.report?.author {
                                entrants[author.id]?.realName ?? author.name
                                Tag.small { entrants[author.id]?.contact ?? localized("No contact given") }
                            }
                        }
                    }
                }
            }
        }
    }

    @HTMLBuilder private func links(to report: Report) -> HTML {
        Tag.a(.href(report.url(in: project))) { report.headline }
        if isPublished, project.has(.licences) {
            Tag.small {
                for photo in report.photos {
                    Tag.a(.href(API.pressCopy.path.url(project, Argument(.photo, photo.id)))) {
                        localized("Press copy")
                    }
                    " · "
                }
                (report.licence ?? .reserved).name.translatedWord
            }
        }
    }

    @HTMLBuilder private var publishing: HTML {
        if isClosed {
            let winners = result.entries.filter(\.isWinner).compactMap(\.report?.headline.quoted)
                .joined(separator: ", ")
            Tag.div("form panel") {
                Form(values: ["fingerprint": result.fingerprint]).hidden("fingerprint")
                choices.textArea("message", localized("A few words for the results page"), help: localized("Optional."))
                let question =
                    [
                        localized("Winning: \(winners)."),
                        localized("The other places and scores in this list become public too."),
                    ] + result.warnings.map { "! \($0)" }
                    + [localized("The result can never be changed, and the winners are told at once. Publish it?")]
                Tag.div("actions") {
                    Tag.button("button primary", .data("confirm", question.joined(separator: "\n"))) {
                        localized("Publish the result")
                    }
                }
            }
        } else {
            Tag.p("callout") {
                localized("You can publish this once the last day for posts has passed. That day is under Settings.")
            }
        }
    }

    private var jury: HTML {
        let url = Pages.jurors.url(project)
        return panel(
            localized("Jurors"),
            lead:
                localized(
                    "A juror whom you add here sees no more of the entrants than the public does. Viewers, reviewers and owners can judge too, but see everything."
                )
        ) {
            if !jurors.isEmpty {
                Tag.ul("rows") {
                    for juror in jurors {
                        listRow(
                            juror.name, detail: juror.scoreCount.counting("score"),
                            actions: {
                                Tag.form(
                                    .method("post"), .action(url),
                                    .data(
                                        "confirm",
                                        localized("Remove \(juror.name) from the jury, and delete their scores?"))
                                ) {
                                    Form(values: ["user": juror.name]).hidden("user")
                                    Tag.button("button danger", .name("action"), .value("remove")) {
                                        localized("Remove")
                                    }
                                }
                            })
                    }
                }
            }
            let form = sent.ifSent(with: "user")
            form.post(to: url, button: localized("Add to the jury"), style: "") {
                form.input(
                    "user", localized("Nickname or user name"),
                    help: localized(
                        "They get a nickname by joining in the gallery. Once you add them, they see the Jury tab."),
                    .required())
            }
        }
    }

    private var exports: HTML {
        panel(
            localized("Export"),
            lead: localized("Entries come with names and contacts. Voters get a code instead of a name.")
        ) {
            for format in [ExportFormat.xlsx, .csv] {
                Tag.div("actions") {
                    for (name, label) in [
                        ("entries", localized("Entries")), ("votes", localized("Votes")),
                        ("scores", localized("Scores")),
                    ] {
                        let url = API.exportContest.path.url(
                            project, Argument(.contestTable, name), Argument(.exportFormat, format))
                        Tag.a("button", .href(url)) { "\(label) (\(format))" }
                    }
                }
            }
        }
    }
}
