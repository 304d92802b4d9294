import TrigpointAPI
import TrigpointServices

extension Routes {
    mutating func addFeedAPI(_ feed: Feed) {
        add(API.feed) { context in
            let query = try FeedQuery(
                reader: context.position, order: context.query(.order), place: context.query(.place),
                author: context.query(.author)
            )
            return try await feed.posts(in: context.slug, query, context.page(of: 20), as: context.caller)
        }
        add(API.ownPosts) { context in try await feed.ownPosts(in: context.slug, context.page, as: context.caller) }
    }
}
