import HTML
import TrigpointAPI
import TrigpointCommon
import TrigpointRoutes
import TrigpointServices

extension PageRoutes {
    mutating func addRoundPages(_ services: Services) {
        addScreen(Pages.rounds) { context, _ in
            let rounds = try await services.rounds.rounds(in: context.slug, context.page, as: context.caller)
            return roundsScreen(rounds, in: try await services.projects.project(context.slug, as: context.caller))
        }
        addScreen(Pages.round) { context, _ in
            let round = try await services.rounds.round(context.path(.round), in: context.slug, as: context.caller)
            return round.screen(in: try await services.projects.project(context.slug, as: context.caller))
        }
        addScreen(Pages.newRound) { context, form in
            try await NewRoundScreen(context, sent: form, services).screen
        } onSubmit: { context, form in
            let page = try await NewRoundScreen(context, sent: form, services)
            let round = try await services.rounds.create(page.draft(), in: context.slug, as: context.caller).value
            return .redirect(to: Pages.round.url(page.project, Argument(.round, round.id)))
        }
    }
}

private func roundsScreen(_ rounds: Page<Round>, in project: Project) -> Screen {
    Screen(localized("Rounds"), .wide, in: (project, .cleanUp)) {
        cleanUpNavigation(project, current: Pages.rounds)
        pageHeading(localized("Rounds"), lead: localized("A round takes a crew to several reports by a short route."))
        if rounds.items.isEmpty {
            emptyState(
                localized("No rounds yet"),
                localized("Choose “Send a crew” on a blackspot, or after ticking reports under Reports."))
        } else {
            Tag.ul("panel rows") {
                for round in rounds.items {
                    listRow(round.name, detail: round.summary(in: project)) {
                        Tag.a(
                            "button", .href(Pages.round.url(project, Argument(.round, round.id))),
                            .aria("label", localized("Show \(round.name)"))
                        ) { localized("Show") }
                    }
                }
            }
        }
        nextPageLink(Pages.rounds, cursor: rounds.nextCursor, [Argument(.project, project.slug)])
    }
}

extension Round {
    fileprivate func summary(in project: Project) -> String {
        let (crews, wanted) = (Set(stops.map(\.assignee.name)).sorted(), stops.filter { $0.state != .withdrawn })
        let done = wanted.count { [.provided, .accepted].contains($0.state) }
        let total = wanted.count.counting("stop")
        return [
            crews.joined(separator: ", "), localized("\(done) of \(total) cleaned"),
            localized("\(lengthM.asDistance) as the crow flies"), createdAt.readable(in: project),
        ].joined(separator: " · ")
    }

    fileprivate func screen(in project: Project) -> Screen {
        let pins = stops.compactMap { task in
            task.point?.position.map {
                MapScene.Pin(
                    latitude: $0.latitude, longitude: $0.longitude, heading: nil, accuracy: nil,
                    label: String(task.stop?.number ?? 0),
                    link: Pages.task.url(project, Argument(.task, task.id)), framed: true)
            }
        }
        return Screen(name, .wide, in: (project, .cleanUp)) {
            cleanUpNavigation(project, current: Pages.rounds)
            pageHeading(name, lead: summary(in: project)) {
                Tag.a("button primary", .href(API.roundFile.path.url(project, Argument(.round, id)))) {
                    localized("Save as GPX")
                }
            }
            Tag.div("map-and-list") {
                MapScene(pins: pins, isRoute: true).html(label: localized("Map of the round"))
                Tag.ol("panel rows stops") { for task in stops { row(task, in: project) } }
            }
        }
    }

    private func row(_ task: FieldTask, in project: Project) -> HTML {
        let lines = task.instructions.prefix(120).split(whereSeparator: \.isNewline).prefix(3)
        return listRow(localized("Stop \(task.stop?.number ?? 0)"), detail: lines.joined(separator: "\n").nonEmpty) {
            Tag.span("photo-frame") {
                if let url = task.stop?.thumbnailURL { Tag.img(.src(url), .alt(""), .loading("lazy")) }
            }
        } actions: {
            task.stateBadge
            Tag.a(
                "button", .href(Pages.task.url(project, Argument(.task, task.id))),
                .aria("label", localized("Show \(task.name)"))
            ) { localized("Show") }
        }
    }
}
