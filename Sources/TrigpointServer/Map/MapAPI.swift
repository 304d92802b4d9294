import TrigpointAPI

extension Routes {
    mutating func addMapAPI(_ features: Features) {
        add(API.clusters) { call in
            FeatureCollection(
                try await features.clusters.clusters(
                    in: call.slug, matching: call.filter, zoom: call.query(.zoom) ?? 0, as: call.caller))
        }
        add(API.heat) { call in
            try await features.clusters.heat(
                in: call.slug, matching: call.filter, zoom: call.query(.zoom) ?? 0, as: call.caller)
        }
        add(API.changes) { call in
            try await features.changeFeed.changes(
                in: call.slug, within: call.query(.bbox) ?? .world, call.page(of: 500), as: call.caller)
        }
        add(API.similarReports) { call in
            guard let position = try call.position else { throw Problem.invalid("latitude", .required) }
            return Page(items: try await features.sightings.similar(to: position, in: call.slug, as: call.caller))
        }
        add(API.sight) { call in
            try await features.sightings.confirm(call.path(.report), in: call.slug, as: call.caller)
        }
    }
}
