import TrigpointAPI

extension Routes {
    mutating func addPlaceAPI(_ places: Places, _ geocoder: Geocoder) {
        add(API.places) { call in
            try await places.places(
                in: call.slug, near: call.position, search: call.query(.placeSearch), call.page, as: call.caller)
        }
        add(API.place) { call in try await places.place(call.path(.place), in: call.slug, as: call.caller) }
        addCreating(API.putPlace) { call in
            try await places.add(call.json(), id: call.path(.place), to: call.slug, as: call.caller)
        }
        add(API.deletePlace) { call in try await places.delete(call.path(.place), in: call.slug, as: call.caller) }
        add(API.importPlaces) { call, file in
            try await places.importPlaces(from: file, to: call.slug, as: call.caller)
        }
        for (endpoint, follows) in [(API.follow, true), (API.unfollow, false)] {
            add(endpoint) { call in
                try await places.setFollowing(follows, call.path(.place), in: call.slug, as: call.caller)
            }
        }
        add(API.addresses) { call in
            Page(
                items: try await geocoder.addresses(
                    matching: call.query(.placeSearch) ?? "", for: call.slug, as: call.caller))
        }
    }
}
