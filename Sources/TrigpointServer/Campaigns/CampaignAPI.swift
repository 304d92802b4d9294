import TrigpointAPI

extension Routes {
    mutating func addCampaignAPI(_ campaigns: Campaigns) {
        add(API.leaderboard) { call in try await campaigns.leaderboard(of: call.slug, as: call.caller) }
        add(API.press) { call in
            FeatureCollection(
                try await campaigns.pressPhotos(
                    in: call.slug, within: call.query(.bbox), limit: call.page.limit, as: call.caller))
        }
    }
}
