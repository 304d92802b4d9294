import Formats
import Foundation
import HTML
import HTTPServer
import SystemSupport
import TrigpointAPI

extension Pages {
    static let places: PathTemplate = "\(prefix: project)/places"
    static let place: PathTemplate = "\(prefix: places)/\(.place)"
    static let deletePlace: PathTemplate = "\(prefix: place)/delete"
    static let importPlaces: PathTemplate = "\(prefix: project)/import-places"
}

extension Routes {
    mutating func addPlacePages(_ features: Features) {
        let (places, projects) = (features.places, features.projects)

        addScreen(Pages.places) { call, _ in
            let search = try call.query(.placeSearch)
            return try await placeListScreen(
                places.places(in: call.slug, near: nil, search: search, call.page, as: call.caller), search: search,
                in: projects.project(call.slug, as: call.caller))
        }
        addScreen(Pages.place) { call, _ in
            let id = try call.path(.place)
            return try await placeScreen(
                places.place(id, in: call.slug, as: call.caller),
                posts: features.feed.posts(in: call.slug, FeedQuery(place: id), call.page(of: 36), as: call.caller),
                in: projects.project(call.slug, as: call.caller))
        }
        addForm(Pages.place) { call, form in
            try await places.setFollowing(form["follows"] == "true", call.path(.place), in: call.slug, as: call.caller)
            return call.redirect(to: Pages.place)
        }
        addForm(Pages.deletePlace) { call, _ in
            try await places.delete(call.path(.place), in: call.slug, as: call.caller)
            return call.redirect(to: Pages.places)
        }

        let importing: ScreenBuilder = { call, form in
            let project = try await projects.project(call.slug, as: call.caller, needing: .owner)
            return Screen("Import places", in: (project, .gallery)) {
                pageHeading("Import places", lead: "Importing a file again adds only what is new.")
                Tag.div("panel") {
                    form.postFile(
                        to: Pages.importPlaces.url(project), label: "File",
                        help:
                            "GeoJSON, KML or GPX with named points, or CSV with the columns name, latitude, longitude and, if you like, address.",
                        button: "Import")
                }
            }
        }
        addScreen(Pages.importPlaces, importing)
        addFileForm(Pages.importPlaces, on: importing) { call, file in
            let outcome = try await places.importPlaces(from: file, to: call.slug, as: call.caller)
            let project = try await projects.project(call.slug, as: call.caller)
            return call.show(
                outcome.screen(
                    of: "place", ignoredFor: "point with a name", under: .gallery, list: Pages.places, in: project))
        }
    }
}

private func placeListScreen(_ places: FeatureCollection<Place>, search: String?, in project: Project) -> Screen {
    Screen(say("Places"), .wide, in: (project, .gallery)) {
        pageHeading(say("Places")) {
            if project.grants(.owner) { Tag.a("button", .href(Pages.importPlaces.url(project))) { "Import" } }
        }
        galleryNavigation(project, current: Pages.places)
        Tag.form("search-row", .action(Pages.places.url(project))) {
            Form(values: ["q": search ?? ""]).input("q", say("Name or address"), .type("search"))
            Tag.button("button") { say("Search") }
        }
        if places.features.isEmpty {
            emptyState(
                search == nil ? say("No places yet") : say("Nothing matches"), say("People add places as they post."))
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
                    place.isFollowed ? say("Stop following") : say("Follow")
                }
            }
            // The page's script makes it open the phone's own maps app.
            Tag.a(
                "button", .href("https://www.openstreetmap.org/search?query=\(point)"), .rel("noreferrer"),
                .data("opens-maps", point)
            ) {
                say("Open in maps")
            }
            if project.grants(.reviewer) {
                actionButton(
                    "Delete", to: Pages.deletePlace.url(project, id), style: "danger",
                    confirm: "Delete this place? Its posts stay.")
            }
        }
        Tag.div("map small-map", .data("place", point), .role("region"), .aria("label", say("Map of the place")))
        if posts.features.isEmpty { emptyState(say("No posts here yet"), say("Follow it to hear of the first.")) }
        postGrid(posts.features, in: project)
        nextPageLink(Pages.place, cursor: posts.nextCursor, [Argument(.project, project.slug), id])
    }
}
