import HTML
import HTTPServer
import TrigpointAPI

extension Routes {
    mutating func addRoundPages(_ features: Features) {
        addScreen(Pages.rounds) { call, _ in
            let rounds = try await features.rounds.rounds(in: call.slug, call.page, as: call.caller)
            return roundsScreen(rounds, in: try await features.projects.project(call.slug, as: call.caller))
        }
        addScreen(Pages.round) { call, _ in
            let round = try await features.rounds.round(call.path(.round), in: call.slug, as: call.caller)
            return round.screen(in: try await features.projects.project(call.slug, as: call.caller))
        }
        addScreen(Pages.newRound) { call, form in
            try await NewRoundScreen(call, sent: form, features).screen
        } onSubmit: { call, form in
            let page = try await NewRoundScreen(call, sent: form, features)
            let round = try await features.rounds.create(page.draft(), in: call.slug, as: call.caller).value
            return .redirect(to: Pages.round.url(page.project, Argument(.round, round.id)))
        }
    }
}

private func roundsScreen(_ rounds: Page<Round>, in project: Project) -> Screen {
    Screen("Rounds", .wide, in: (project, .cleanUp)) {
        cleanUpNavigation(project, current: Pages.rounds)
        pageHeading("Rounds", lead: "Each takes a crew to some reports, in a short order.")
        if rounds.items.isEmpty {
            emptyState("No rounds yet", "Choose “Send a crew” on a blackspot, or after ticking reports under Photos.")
        } else {
            Tag.ul("panel rows") {
                for round in rounds.items {
                    listRow(round.name, detail: round.summary(in: project)) {
                        Tag.a(
                            "button", .href(Pages.round.url(project, Argument(.round, round.id))),
                            .aria("label", "Open \(round.name)")
                        ) { "Open" }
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
        return [
            crews.joined(separator: ", "), "\(done) of \(wanted.count.counting("stop")) cleaned",
            "\(lengthM.asDistance) as the crow flies", createdAt.readable(in: project),
        ].joined(separator: " · ")
    }

    fileprivate func screen(in project: Project) -> Screen {
        let pins = stops.compactMap { task in
            task.point?.position.map {
                Scene.Pin(
                    latitude: $0.latitude, longitude: $0.longitude, heading: nil, accuracy: nil,
                    label: String(task.stop?.number ?? 0),
                    link: Pages.task.url(project, Argument(.task, task.id)), framed: true)
            }
        }
        return Screen(name, .wide, in: (project, .cleanUp)) {
            cleanUpNavigation(project, current: Pages.rounds)
            pageHeading(name, lead: summary(in: project)) {
                Tag.a("button primary", .href(API.roundFile.path.url(project, Argument(.round, id)))) { "Save as GPX" }
            }
            Tag.div("map-and-list") {
                Scene(pins: pins, isRoute: true).html(label: "Map of the round")
                Tag.ol("panel rows stops") { for task in stops { row(task, in: project) } }
            }
        }
    }

    private func row(_ task: FieldTask, in project: Project) -> HTML {
        let lines = task.instructions.prefix(120).split(whereSeparator: \.isNewline).prefix(3)
        return listRow("Stop \(task.stop?.number ?? 0)", detail: lines.joined(separator: "\n").nonEmpty) {
            Tag.span("photo-frame") {
                if let url = task.stop?.thumbnailURL { Tag.img(.src(url), .alt(""), .loading("lazy")) }
            }
        } actions: {
            task.state.badge
            Tag.a(
                "button", .href(Pages.task.url(project, Argument(.task, task.id))), .aria("label", "Show \(task.name)")
            ) { "Show" }
        }
    }
}
