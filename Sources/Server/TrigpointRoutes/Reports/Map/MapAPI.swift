import TrigpointAPI
import TrigpointCommon
import TrigpointServices

extension Routes {
    mutating func addMapAPI(_ services: Services) {
        add(API.clusters) { context in
            FeatureCollection(
                try await services.clusters.clusters(
                    in: context.slug, matching: context.filter, zoom: context.query(.zoom) ?? 0, as: context.caller))
        }
        add(API.heat) { context in
            try await services.clusters.heat(
                in: context.slug, matching: context.filter, zoom: context.query(.zoom) ?? 0, as: context.caller)
        }
        add(API.changes) { context in
            try await services.changeFeed.changes(
                in: context.slug, within: context.query(.bbox) ?? .world, context.page(of: 500), as: context.caller)
        }
        add(API.similarReports) { context in
            guard let position = try context.position else { throw Problem.invalid("latitude", .required) }
            return Page(items: try await services.sightings.similar(to: position, in: context.slug, as: context.caller))
        }
        add(API.sight) { context in
            try await services.sightings.confirm(context.path(.report), in: context.slug, as: context.caller)
        }
    }
}
