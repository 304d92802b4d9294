import TrigpointAPI
import TrigpointCommon
import TrigpointServices

extension Routes {
    mutating func addBlackspotAPI(_ blackspots: Blackspots) {
        add(API.blackspots) { context in
            FeatureCollection(
                try await blackspots.blackspots(in: context.slug, BlackspotQuery(context), as: context.caller))
        }
    }

}

extension BlackspotQuery {
    package init(_ context: some RequestContext) throws(Problem) {
        try self.init(
            filter: context.filter, radius: context.query(.radius), minimum: context.query(.minimum),
            limit: context.page(of: 50).limit)
    }
}
