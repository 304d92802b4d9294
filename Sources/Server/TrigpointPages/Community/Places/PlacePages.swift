import Foundation
import HTML
import TrigpointAPI
import TrigpointCommon
import TrigpointRoutes
import TrigpointServices

extension Pages {
    package static let places: PathTemplate = "\(prefix: project)/places"
    package static let place: PathTemplate = "\(prefix: places)/\(.place)"
    static let deletePlace: PathTemplate = "\(prefix: place)/delete"
    static let importPlaces: PathTemplate = "\(prefix: project)/import-places"
}

extension PageRoutes {
    mutating func addPlacePages(_ services: Services) {
        let (places, projects) = (services.places, services.projects)

        addScreen(Pages.places) { context, _ in
            let search = try context.query(.placeSearch)
            return try await placeListScreen(
                places.places(in: context.slug, near: nil, search: search, context.page, as: context.caller),
                search: search,
                in: projects.project(context.slug, as: context.caller))
        }
        addScreen(Pages.place) { context, _ in
            let id = try context.path(.place)
            return try await placeScreen(
                places.place(id, in: context.slug, as: context.caller),
                posts: services.feed.posts(
                    in: context.slug, FeedQuery(place: id), context.page(of: 36), as: context.caller),
                in: projects.project(context.slug, as: context.caller))
        }
        addForm(Pages.place) { context, form in
            try await places.setFollowing(
                form["follows"] == "true", context.path(.place), in: context.slug, as: context.caller)
            return context.redirect(to: Pages.place)
        }
        addForm(Pages.deletePlace) { context, _ in
            try await places.delete(context.path(.place), in: context.slug, as: context.caller)
            return context.redirect(to: Pages.places)
        }

    }
}

private func placeListScreen(_ places: FeatureCollection<Place>, search: String?, in project: Project) -> Screen {
    Screen(localized("Places"), .wide, in: (project, .gallery)) {
        pageHeading(localized("Places")) {
            if project.grants(.owner) {
                Tag.a("button", .href(Pages.importPlaces.url(project))) { localized("Import") }
            }
        }
        galleryNavigation(project, current: Pages.places)
        Tag.form("search-row", .action(Pages.places.url(project))) {
            Form(values: ["q": search ?? ""]).input("q", localized("Name or address"), .type("search"))
            Tag.button("button") { localized("Search") }
        }
        if places.features.isEmpty {
            emptyState(
                search == nil ? localized("No places yet") : localized("Nothing matches"),
                localized("People add places as they post."))
        }
        Tag.ul("panel rows") {
            for place in places.features {
                Tag.li {
                    Tag.div("row-text") {
                        Tag.a(.href(Pages.place.url(project, Argument(.place, place.id)))) { place.name }
                        Tag.small { place.address }
                    }
                    badge(place.postCount.counting("post"))
                }
            }
        }
        nextPageLink(
            Pages.places, cursor: places.nextCursor, [Argument(.project, project.slug), Argument(.placeSearch, search)])
    }
}

private func placeScreen(_ place: Place, posts: FeatureCollection<Report>, in project: Project) -> Screen {
    let id = Argument(.place, place.id)
    let point = place.position.map { String(format: "%.6f,%.6f", $0.latitude, $0.longitude) } ?? ""
    return Screen(place.name, .wide, in: (project, .gallery)) {
        pageHeading(place.name, lead: place.address.nonEmpty) {
            Tag.form(.method("post"), .action(Pages.place.url(project, id))) {
                Tag.button("button primary", .name("follows"), .value(String(!place.isFollowed))) {
                    place.isFollowed ? localized("Stop following") : localized("Follow")
                }
            }
            // The page's script makes it open the phone's own maps app.
            Tag.a(
                "button", .href("https://www.openstreetmap.org/search?query=\(point)"), .rel("noreferrer"),
                .data("opens-maps", point)
            ) {
                localized("Open in maps")
            }
            if project.grants(.reviewer) {
                actionButton(
                    localized("Delete"), to: Pages.deletePlace.url(project, id), style: "danger",
                    confirm: localized("Delete this place? Its posts stay."))
            }
        }
        Tag.div("map small-map", .data("place", point), .role("region"), .aria("label", localized("Map of the place")))
        if posts.features.isEmpty {
            emptyState(localized("No posts here yet"), localized("Follow it to hear of the first."))
        }
        postGrid(posts.features, in: project)
        nextPageLink(Pages.place, cursor: posts.nextCursor, [Argument(.project, project.slug), id])
    }
}
