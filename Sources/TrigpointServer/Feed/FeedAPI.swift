import TrigpointAPI

extension Routes {
    mutating func addFeedAPI(_ features: Features) {
        let (feed, votes, comments, campaigns) = (features.feed, features.votes, features.comments, features.campaigns)

        add(API.feed) { call in
            let query = try FeedQuery(
                reader: call.position, order: call.query(.order), place: call.query(.place), author: call.query(.author)
            )
            return try await feed.posts(in: call.slug, query, call.page(of: 20), as: call.caller)
        }
        add(API.ownPosts) { call in try await feed.ownPosts(in: call.slug, call.page, as: call.caller) }
        add(API.retouch) { call, retouch in
            try await features.retoucher.retouch(call.path(.photo), in: call.slug, retouch, as: call.caller)
        }

        add(API.vote) { call, vote in try await votes.cast(vote, on: call.path(.report), in: call.slug, as: call.caller)
        }
        add(API.countViews) { call, viewing in
            try await features.statistics.count(viewing, in: call.slug, as: call.caller)
        }
        add(API.comments) { call in
            try await comments.comments(on: call.path(.report), in: call.slug, call.page, as: call.caller)
        }
        addCreating(API.putComment) { call in
            try await comments.add(
                call.json(), id: call.path(.comment), to: call.path(.report), in: call.slug, as: call.caller)
        }
        add(API.deleteComment) { call in
            try await comments.delete(call.path(.comment), from: call.path(.report), in: call.slug, as: call.caller)
        }

        add(API.leaderboard) { call in try await campaigns.leaderboard(of: call.slug, as: call.caller) }
        add(API.press) { call in
            FeatureCollection(
                try await campaigns.pressPhotos(
                    in: call.slug, within: call.query(.bbox), limit: call.page.limit, as: call.caller))
        }
        add(API.statistics) { call in Page(items: try await features.statistics.days(of: call.slug, as: call.caller)) }
    }
}
