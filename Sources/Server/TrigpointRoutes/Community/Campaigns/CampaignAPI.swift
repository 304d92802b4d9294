import TrigpointAPI
import TrigpointCommon
import TrigpointServices

extension Routes {
    mutating func addCampaignAPI(_ campaigns: Campaigns) {
        add(API.leaderboard) { context in try await campaigns.leaderboard(of: context.slug, as: context.caller) }
        add(API.press) { context in
            FeatureCollection(
                try await campaigns.pressPhotos(
                    in: context.slug, within: context.query(.bbox), limit: context.page.limit, as: context.caller))
        }
    }
}
