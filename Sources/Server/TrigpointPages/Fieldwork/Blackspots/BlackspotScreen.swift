import Formats
import HTML
import TrigpointAPI
import TrigpointCommon
import TrigpointRoutes
import TrigpointServices

/// The heat map, with the blackspots drawn on it and ranked beside it.
struct BlackspotScreen {
    private let project: Project
    private let query: BlackspotQuery
    private var blackspots: [Blackspot] = []
    private var refusal: Problem?

    init(_ context: PageContext, _ services: Services) async throws {
        (project, query) = try await (
            services.projects.project(context.slug, as: context.caller, needing: .viewer), BlackspotQuery(context)
        )
        do {
            blackspots = try await services.blackspots.blackspots(in: context.slug, query, as: context.caller)
        } catch let problem as Problem where problem.code == .limitReached {
            refusal = problem
        }
    }

    var screen: Screen {
        Screen(localized("Blackspots"), .wide, in: (project, .cleanUp)) {
            cleanUpNavigation(project, current: Pages.blackspots)
            pageHeading(
                localized("Blackspots"),
                lead: localized("Where reports gather, with the most open ones first. The heat shows what is open."))
            controls
            Tag.div("map-and-list") {
                map
                if let refusal {
                    emptyState(localized("Too many reports"), refusal.detail)
                } else if blackspots.isEmpty {
                    emptyState(
                        localized("No blackspots"),
                        localized(
                            "No place has \(query.minimum) reports within \(query.radius) m. Try a longer distance, or fewer reports."
                        )
                    )
                } else {
                    Tag.ol("blackspots", .aria("label", localized("Blackspots"))) {
                        for spot in blackspots { card(spot.properties) }
                    }
                }
            }
        }
    }

    private var controls: HTML {
        let given = query.filter.arguments.reduce(into: [String: String]()) { $0[$1.name] = $1.text }
        let form = Form(
            values: given.merging(["radius_m": String(query.radius), "minimum": String(query.minimum)]) { $1 })
        return Tag.form("analysis-controls", .id("blackspot-query"), .action(Pages.blackspots.url(project))) {
            form.select(
                "minimum", localized("At least"),
                options: Set([3, 5, 10, 25, query.minimum]).sorted().map { (String($0), $0.counting("report")) })
            form.select(
                "radius_m", localized("Within"),
                options: Set([15, 30, 50, 100, 250, query.radius]).sorted().map { (String($0), "\($0) m") })
            form.input("from", localized("From"), .type("date"))
            form.input("to", localized("Until"), .type("date"))
            form.hidden("bbox")
            Tag.div("actions") {
                Tag.button("button") { localized("Find") }
                if query.filter.bbox != nil {
                    Tag.a("button quiet", .href(Pages.blackspots.url(project))) { localized("Everywhere") }
                }
            }
        }
    }

    private var map: HTML {
        var open = query.filter
        (open.bbox, open.isOpen) = (nil, true)
        let outlines = (try? blackspots.map(\.geometry).jsonBytes()) ?? []
        return Tag.div(
            "map scene-map", .data("blackspots", String(decoding: outlines, as: UTF8.self)),
            .data("heat", API.heat.path.filled(with: [Argument(.project, project.slug)] + open.arguments)),
            .data("clusters", API.clusters.path.url(project)), .role("region"), .aria("label", localized("Heat map")))
    }

    private func card(_ spot: BlackspotProperties) -> HTML {
        let box = BoundingBox(spot.bbox.map(\.description).joined(separator: ","))
        let reports = spot.count.counting("report")
        return Tag.li("panel", .id("blackspot-\(spot.rank)")) {
            Tag.header {
                Tag.span("rank") { String(spot.rank) }
                Tag.h2 { spot.nearestPlace ?? spot.centre.position?.readable ?? "" }
            }
            factList([
                Fact(localized("Open"), localized("\(spot.openCount.grouped) of \(reports)")), spot.trend,
                Fact(localized("Came back"), spot.timesReturned),
            ])
            Tag.div("actions") {
                if project.canSendCrews, let open = ReportSelection(spot.openReports) {
                    Tag.a("button primary", .href(Pages.newRound.url(project, Argument(.reports, open)))) {
                        localized("Send a crew")
                    }
                }
                Tag.a("button", .href(Pages.project.url(project, Argument(.bbox, box)))) { localized("Reports") }
                Tag.button("button quiet needs-script", .type("button"), .data("shows-blackspot", String(spot.rank))) {
                    localized("On the map")
                }
            }
        }
    }
}

extension BlackspotProperties {
    fileprivate var timesReturned: String {
        switch cleanUps {
        case 0: localized("Never cleaned")
        case 1: localized("\(returns) of 1 time")
        default: localized("\(returns) of \(cleanUps.grouped) times")
        }
    }

    fileprivate var trend: Fact? {
        let days = BlackspotCluster.trendDays
        guard recentCount + earlierCount > 0 else {
            return Fact(localized("Trend"), localized("Nothing new in \(2 * days) days"))
        }
        let word =
            recentCount > earlierCount
            ? localized("Rising") : recentCount < earlierCount ? localized("Falling") : localized("Steady")
        return Fact(
            localized("Trend"), word,
            source: localized("\(recentCount.grouped) in \(days) days, \(earlierCount.grouped) in the \(days) before"))
    }
}
