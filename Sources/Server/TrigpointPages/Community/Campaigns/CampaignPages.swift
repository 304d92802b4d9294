import Formats
import HTML
import HTTPServer
import TrigpointAPI
import TrigpointCommon
import TrigpointRoutes
import TrigpointServices

extension Pages {
    package static let leaderboard: PathTemplate = "\(prefix: project)/leaderboard"
    package static let press: PathTemplate = "\(prefix: project)/press"
}

extension PageRoutes {
    mutating func addCampaignPages(_ services: Services) {
        addPage(.get, Pages.leaderboard) { context in
            let project = try await services.projects.project(context.slug, as: context.caller)
            guard project.settings.resultAt == nil else { return context.redirect(to: Pages.results) }
            return context.show(
                leaderboardScreen(
                    try await services.campaigns.leaderboard(of: context.slug, as: context.caller), in: project))
        }
        addScreen(Pages.press) { context, _ in
            let form = Form(values: context.request.query)
            let town = form["town"].nonEmpty.flatMap { services.towns.towns(named: $0, limit: 1).first }
            let radius = try form.optional("km", as: Int.self) ?? 10
            let box =
                try town.map { BoundingBox(around: $0.position, radius: Double(radius) * 1000) } ?? context.query(.bbox)
            let posts = try await services.campaigns.pressPhotos(
                in: context.slug, within: box, limit: 48, as: context.caller)
            return try await PressScreen(
                project: services.projects.project(context.slug, as: context.caller),
                posts: posts, town: town, form: Form(values: ["town": form["town"], "km": String(radius)]),
                credits: services.pressCopies.creditLines(for: posts, in: context.slug, as: context.caller)
            ).screen
        }
    }
}

private func leaderboardScreen(_ board: Leaderboard, in project: Project) -> Screen {
    Screen(localized("Leaderboard"), .wide, in: (project, .gallery)) {
        pageHeading(localized("Leaderboard"), lead: localized("By votes up less votes down."))
        galleryNavigation(project, current: Pages.leaderboard)
        if board.posts.isEmpty {
            emptyState(localized("No votes yet"), localized("The best liked posts and people will stand here."))
        } else {
            Tag.div("leaderboard") {
                postGrid(board.posts, in: project) { post in
                    let place = board.posts.firstIndex(of: post).flatMap { board.places?[$0] } ?? 0
                    let name = placeName(place, isTied: board.places?.count { $0 == place } ?? 0 > 1)
                    return Tag.small { "\(name) · \(post.reactions?.summary(in: project) ?? "")" }
                }
                panel(localized("People")) {
                    Tag.ol("rows") {
                        for standing in board.people {
                            Tag.li {
                                Tag.div("row-text") {
                                    standing.person.link(in: project)
                                    Tag.small {
                                        let isTied = board.people.count { $0.place == standing.place } > 1
                                        "\(placeName(standing.place ?? 0, isTied: isTied)) · \(standing.postCount.counting("liked post"))"
                                    }
                                }
                                badge(standing.netVotes.counting("vote"))
                            }
                        }
                    }
                }
            }
        }
    }
}

private struct PressScreen {
    let project: Project
    let posts: [Report]
    /// The town that matches the typed name, if any.
    let town: GeoName?
    let form: Form
    let credits: [Report.ID: String]

    var screen: Screen {
        Screen(localized("Press"), .wide, in: (project, .gallery)) {
            pageHeading(
                localized("Photos for the press"),
                lead:
                    localized(
                        "The best liked of the last \(Campaigns.pressDays) days that their authors let you print, with the credit under each."
                    )
            )
            galleryNavigation(project, current: Pages.press)
            Tag.form("search-row", .action(Pages.press.url(project))) {
                form.input("town", localized("Town"), .type("search"))
                form.select("km", localized("Within"), options: [2, 5, 10, 25, 50].map { (String($0), "\($0) km") })
                Tag.button("button") { localized("Show") }
            }
            if let town {
                Tag.p("muted") { localized("Around \(town.name), \(town.country).") }
            } else if !form["town"].isEmpty {
                Tag.p("callout") { localized("No town of that name is known, so these are from everywhere.") }
            }
            if posts.isEmpty {
                emptyState(
                    localized("Nothing to print"), localized("No recent post here has a licence that allows it."))
            }
            postGrid(posts, in: project, footer: credit)
        }
    }

    private func credit(_ post: Report) -> HTML {
        let (id, licence) = ("credit-\(post.id)", post.licence ?? .reserved)
        let text = credits[post.id]
        return Tag.div("credit") {
            Tag.input(.id(id), .value(text), .readonly(), .aria("label", localized("Credit")))
            Tag.div("actions") {
                Tag.button("button needs-script", .type("button"), .data("copies", id)) { localized("Copy credit") }
                if let photo = post.photos.first {
                    Tag.a("button", .href(API.pressCopy.path.url(project, Argument(.photo, photo.id)))) {
                        localized("Download")
                    }
                }
                licence.link
            }
        }
    }
}

extension Licence {
    var link: HTML {
        url.map { Tag.a(.href($0), .rel("license noreferrer")) { name } } ?? HTML(text: name.translatedWord)
    }
}
