import TrigpointAPI

extension Routes {
    mutating func addFeedAPI(_ feed: Feed) {
        add(API.feed) { call in
            let query = try FeedQuery(
                reader: call.position, order: call.query(.order), place: call.query(.place), author: call.query(.author)
            )
            return try await feed.posts(in: call.slug, query, call.page(of: 20), as: call.caller)
        }
        add(API.ownPosts) { call in try await feed.ownPosts(in: call.slug, call.page, as: call.caller) }
    }
}
