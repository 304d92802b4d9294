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
        Screen("Blackspots", .wide, in: (project, .cleanUp)) {
            cleanUpNavigation(project, current: Pages.blackspots)
            pageHeading(
                "Blackspots", lead: "Where reports gather, with the most open ones first. The heat shows what is open.")
            controls
            Tag.div("map-and-list") {
                map
                if let refusal {
                    emptyState("Too many reports", refusal.detail)
                } else if blackspots.isEmpty {
                    emptyState(
                        "No blackspots",
                        "Nowhere are \(query.minimum) reports within \(query.radius) m. Try a longer distance, or fewer reports."
                    )
                } else {
                    Tag.ol("blackspots", .aria("label", "Blackspots")) {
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
                "minimum", "At least",
                options: Set([3, 5, 10, 25, query.minimum]).sorted().map { (String($0), $0.counting("report")) })
            form.select(
                "radius_m", "Within",
                options: Set([15, 30, 50, 100, 250, query.radius]).sorted().map { (String($0), "\($0) m") })
            form.input("from", "From", .type("date"))
            form.input("to", "Until", .type("date"))
            form.hidden("bbox")
            Tag.div("actions") {
                Tag.button("button") { "Find" }
                if query.filter.bbox != nil {
                    Tag.a("button quiet", .href(Pages.blackspots.url(project))) { "Everywhere" }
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
            .data("clusters", API.clusters.path.url(project)), .role("region"), .aria("label", "Heat map"))
    }

    private func card(_ spot: BlackspotProperties) -> HTML {
        let box = BoundingBox(spot.bbox.map(\.description).joined(separator: ","))
        return Tag.li("panel", .id("blackspot-\(spot.rank)")) {
            Tag.header {
                Tag.span("rank") { String(spot.rank) }
                Tag.h2 { spot.nearestPlace ?? spot.centre.position?.readable ?? "" }
            }
            factList([
                Fact("Open", "\(spot.openCount.grouped) of \(spot.count.counting("report"))"), spot.trend,
                Fact(
                    "Came back",
                    spot.cleanUps == 0
                        ? "Never cleaned" : "\(spot.returns) of \(spot.cleanUps.counting("time"))"),
            ])
            Tag.div("actions") {
                if project.canSendCrews, let open = ReportSelection(spot.openReports) {
                    Tag.a("button primary", .href(Pages.newRound.url(project, Argument(.reports, open)))) {
                        "Send a crew"
                    }
                }
                Tag.a("button", .href(Pages.project.url(project, Argument(.bbox, box)))) { "Reports" }
                Tag.button("button quiet needs-script", .type("button"), .data("shows-blackspot", String(spot.rank))) {
                    "On the map"
                }
            }
        }
    }
}

extension BlackspotProperties {
    fileprivate var trend: Fact? {
        let days = BlackspotCluster.trendDays
        guard recentCount + earlierCount > 0 else { return Fact("Trend", "Nothing new in \(2 * days) days") }
        let word = recentCount > earlierCount ? "Rising" : recentCount < earlierCount ? "Falling" : "Steady"
        return Fact(
            "Trend", word,
            source: "\(recentCount.grouped) in \(days) days, \(earlierCount.grouped) in the \(days) before")
    }
}
