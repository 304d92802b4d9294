import HTML
import TrigpointAPI
import TrigpointCommon
import TrigpointRoutes
import TrigpointServices

extension PageRoutes {
    mutating func addResultsPage(_ services: Services) {
        addScreen(Pages.results) { context, _ in
            try await resultsScreen(
                services.results.result(of: context.slug, as: context.caller),
                in: services.projects.project(context.slug, as: context.caller))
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
                    if entry.isWinner { Tag.small { entry.standing } }
                }
            }
        }
    }
    let (winners, others) = (result.entries.filter(\.isWinner), result.entries.filter { !$0.isWinner })
    let day = result.publishedAt?.readableDay(in: project) ?? ""
    var screen = Screen(localized("Results"), .wide, in: (project, .gallery)) {
        pageHeading(
            localized("Results"),
            lead: result.basis != .votes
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
    var standing: String {
        meanScore.map { localized("\($0.readable(2)) out of 10") } ?? netVotes.counting("vote")
    }
}
