import TrigpointAPI
import TrigpointCommon
import TrigpointServices

extension Routes {
    mutating func addPublicSiteAPI(_ services: Services) {
        add(API.homeView) { context in
            let box = try await services.publicSites.homeView(of: context.slug, as: context.caller)
            return HomeView(bbox: box.map { [$0.west, $0.south, $0.east, $0.north] })
        }
        add(API.terms) { context in
            try await services.terms.terms(of: context.slug, version: context.query(.termsVersion), as: context.caller)
        }
        add(API.setTerms) { context, terms in
            try await services.terms.publish(terms, in: context.slug, as: context.caller)
        }
    }
}
