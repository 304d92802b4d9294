import Formats
import HTML
import HTTPServer
import TrigpointAPI

extension Pages {
    static let leaderboard: PathTemplate = "\(prefix: project)/leaderboard"
    static let press: PathTemplate = "\(prefix: project)/press"
}

extension Routes {
    mutating func addCampaignPages(_ features: Features) {
        addScreen(Pages.leaderboard) { call, _ in
            try await leaderboardScreen(
                features.campaigns.leaderboard(of: call.slug, as: call.caller),
                in: features.projects.project(call.slug, as: call.caller))
        }
        addScreen(Pages.press) { call, _ in
            let form = Form(values: call.request.query)
            let town = form["town"].nonEmpty.flatMap { features.towns.towns(named: $0, limit: 1).first }
            let radius = try form.optional("km", as: Int.self) ?? 10
            let box =
                try town.map { BoundingBox(around: $0.position, radius: Double(radius) * 1000) } ?? call.query(.bbox)
            return try await PressScreen(
                project: features.projects.project(call.slug, as: call.caller),
                posts: features.campaigns.pressPhotos(in: call.slug, within: box, limit: 48, as: call.caller),
                town: town, form: Form(values: ["town": form["town"], "km": String(radius)]), origin: call.caller.origin
            ).screen
        }
    }
}

private func leaderboardScreen(_ board: Leaderboard, in project: Project) -> Screen {
    Screen(say("Leaderboard"), .wide, in: (project, .gallery)) {
        pageHeading(say("Leaderboard"), lead: say("By votes up less votes down."))
        galleryNavigation(project, current: Pages.leaderboard)
        if board.posts.isEmpty {
            emptyState(say("No votes yet"), say("The best liked posts and people will stand here."))
        } else {
            Tag.div("leaderboard") {
                postGrid(board.posts, in: project)
                panel(say("People")) {
                    Tag.ol("rows") {
                        for standing in board.people {
                            Tag.li {
                                Tag.div("row-text") {
                                    standing.person.link(in: project)
                                    Tag.small { standing.postCount.counting("liked post") }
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
    /// What the typed name was taken for.
    let town: GeoName?
    let form: Form
    let origin: String

    var screen: Screen {
        Screen(say("Press"), .wide, in: (project, .gallery)) {
            pageHeading(
                say("Photos for the press"),
                lead:
                    say(
                        "The best liked of the last \(Campaigns.pressDays) days that their authors let you print, with the credit under each."
                    )
            )
            galleryNavigation(project, current: Pages.press)
            Tag.form("search-row", .action(Pages.press.url(project))) {
                form.input("town", say("Town"), .type("search"))
                form.select("km", say("Within"), options: [2, 5, 10, 25, 50].map { (String($0), "\($0) km") })
                Tag.button("button") { say("Show") }
            }
            if let town {
                Tag.p("muted") { say("Around \(town.name), \(town.country).") }
            } else if !form["town"].isEmpty {
                Tag.p("callout") { say("No town of that name is known, so these are from everywhere.") }
            }
            if posts.isEmpty {
                emptyState(say("Nothing to print"), say("No recent post here has a licence that allows it."))
            }
            postGrid(posts, in: project, footer: credit)
        }
    }

    private func credit(_ post: Report) -> HTML {
        let (id, licence) = ("credit-\(post.id)", post.licence ?? .reserved)
        let text =
            say(
                "“\(post.headline)” by \(post.author?.name ?? project.name), \(licence.name), \(origin)\(post.url(in: project))"
            )
        return Tag.div("credit") {
            Tag.input(.id(id), .value(text), .readonly(), .aria("label", say("Credit")))
            Tag.div("actions") {
                Tag.button("button needs-script", .type("button"), .data("copies", id)) { say("Copy credit") }
                if let photo = post.photos.first {
                    Tag.a("button", .href(photo.previewURL), .download("\(post.id).jpg")) { say("Download") }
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
