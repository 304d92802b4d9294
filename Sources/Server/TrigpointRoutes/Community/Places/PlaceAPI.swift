import TrigpointAPI
import TrigpointServices

extension Routes {
    mutating func addPlaceAPI(_ places: Places, _ geocoder: Geocoder) {
        add(API.places) { context in
            try await places.places(
                in: context.slug, near: context.position, search: context.query(.placeSearch), context.page,
                as: context.caller)
        }
        add(API.place) { context in try await places.place(context.path(.place), in: context.slug, as: context.caller) }
        addCreating(API.putPlace) { context in
            try await places.add(context.json(), id: context.path(.place), to: context.slug, as: context.caller)
        }
        add(API.deletePlace) { context in
            try await places.delete(context.path(.place), in: context.slug, as: context.caller)
        }
        add(API.importPlaces) { context, file in
            try await places.importPlaces(
                from: file, options: FileOptions(context.request.query), to: context.slug, as: context.caller)
        }
        for (endpoint, follows) in [(API.follow, true), (API.unfollow, false)] {
            add(endpoint) { context in
                try await places.setFollowing(follows, context.path(.place), in: context.slug, as: context.caller)
            }
        }
        add(API.addresses) { context in
            Page(
                items: try await geocoder.addresses(
                    matching: context.query(.placeSearch) ?? "", for: context.slug, as: context.caller))
        }
    }
}
