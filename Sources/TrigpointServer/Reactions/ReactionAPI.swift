import TrigpointAPI

extension Routes {
    mutating func addReactionAPI(_ features: Features) {
        let (votes, comments, statistics) = (features.votes, features.comments, features.statistics)
        add(API.vote) { call, vote in
            try await votes.cast(vote, on: call.path(.report), in: call.slug, as: call.caller)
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
        add(API.countViews) { call, viewing in try await statistics.count(viewing, in: call.slug, as: call.caller) }
        add(API.statistics) { call in Page(items: try await statistics.days(of: call.slug, as: call.caller)) }
    }
}
