import HTML
import TrigpointAPI
import TrigpointCommon
import TrigpointRoutes
import TrigpointServices

extension Project {
    var hasGallery: Bool { [.feed, .places, .leaderboard, .licences, .contest].contains(where: has) }
}

/// Renders the sub-tabs under a project's Gallery tab.
@HTMLBuilder func galleryNavigation(_ project: Project, current: PathTemplate) -> HTML {
    let extras: [(ProjectFeature, String, PathTemplate)] = [
        (.places, localized("Places"), Pages.places), (.leaderboard, localized("Leaderboard"), Pages.leaderboard),
        (.licences, localized("Press"), Pages.press),
    ]
    let hasResult = project.settings.resultAt != nil
    let pages =
        (hasResult ? [(localized("Results"), Pages.results)] : [])
        + extras.filter { project.has($0.0) && !(hasResult && $0.0 == .leaderboard) }.map { ($1, $2) }
    if !pages.isEmpty {
        subTabs(localized("Gallery"), [(localized("Latest"), Pages.gallery)] + pages, current: current) {
            $0.url(project)
        }
    }
}

/// Renders posts as a grid. If `footer` is given, it replaces the votes and comments under each post.
func postGrid(_ posts: [Report], in project: Project, footer: ((Report) -> HTML)? = nil) -> HTML {
    Tag.ul("post-grid") {
        for post in posts {
            Tag.li {
                Tag.a(.href(post.url(in: project))) {
                    if let card = post.photos.first?.cardURL { Tag.img(.src(card), .alt(""), .loading("lazy")) }
                    Tag.strong { post.headline }
                }
                Tag.small {
                    [post.author?.name, post.place?.name ?? post.town?.name].compactMap(\.self).joined(separator: " · ")
                }
                if post.awaitsRelease == true { Tag.small { localized("Waits for a check") } }
                footer?(post) ?? Tag.small { post.reactions?.summary(in: project) ?? "" }
            }
        }
    }
}

extension Reactions {
    func summary(in project: Project) -> String {
        let parts = [
            project.has(.votes) && upVotes + downVotes > 0 ? localized("\(upVotes) up, \(downVotes) down") : nil,
            commentCount > 0 ? commentCount.counting("comment") : nil, viewCount > 0 ? viewCount.counting("view") : nil,
        ]
        return parts.compactMap(\.self).joined(separator: " · ")
    }
}

extension PageRoutes {
    mutating func addGalleryPages(_ services: Services) {
        addScreen(Pages.gallery) { context, _ in
            let project = try await services.projects.project(context.slug, as: context.caller)
            let posts = try await services.feed.posts(
                in: context.slug, FeedQuery(order: .newest), context.page(of: 36), as: context.caller)
            return galleryScreen(
                project, posts, whyClosed: project.whyClosed(at: services.clock()), origin: context.caller.origin)
        }
    }
}

private func galleryScreen(
    _ project: Project, _ posts: FeatureCollection<Report>, whyClosed: String?, origin: String
) -> Screen {
    let preview = LinkPreview(of: project, at: Pages.gallery, showing: posts.features.first)
    let mayPost = whyClosed == nil && (project.offers(.post) || project.offers(.join))
    var screen = Screen(localized("Gallery"), .wide, in: (project, .gallery)) {
        Tag.header("page-heading") {
            Tag.div {
                Tag.h1 { project.name }
                if !project.description.isEmpty { Tag.p("muted prose") { project.description } }
                if let season = whyClosed ?? project.community.closesOn.map({ localized("Open until \($0.readable).") })
                {
                    Tag.p { Tag.strong { season } }
                }
            }
            if project.settings.resultAt != nil {
                Tag.a("button primary", .href(Pages.results.url(project))) { localized("See the winners") }
            } else if project.has(.feed) {
                Tag.a("button primary", .href(FieldAppLink.feed(of: project))) {
                    mayPost ? localized("Add your photo") : localized("Open the feed")
                }
            }
        }
        galleryNavigation(project, current: Pages.gallery)
        if posts.features.isEmpty {
            emptyState(localized("No posts yet"), localized("They will appear here as soon as someone adds them."))
        }
        postGrid(posts.features, in: project)
        nextPageLink(Pages.gallery, cursor: posts.nextCursor, [Argument(.project, project.slug)])
        Tag.footer("gallery-footer") {
            if project.isPublic { preview.shareButtons(origin: origin, label: localized("Invite friends")) }
            Tag.div("actions") {
                Tag.a(.href(Pages.atom.url(project))) { localized("Atom feed") }
                if project.has(.contest), project.offers(.post) {
                    Tag.a(.href(Pages.entrant.url(project))) { localized("Your details") }
                }
                if project.has(.feed) { Tag.a(.href(Pages.sendFeedback.url(project))) { localized("Send feedback") } }
            }
        }
    }
    screen.preview = preview
    return screen
}
