import TrigpointAPI
import TrigpointServices

extension Routes {
    mutating func addReactionAPI(_ services: Services) {
        let (votes, comments, statistics) = (services.votes, services.comments, services.statistics)
        add(API.vote) { context, vote in
            try await votes.cast(vote, on: context.path(.report), in: context.slug, as: context.caller)
        }
        add(API.comments) { context in
            try await comments.comments(on: context.path(.report), in: context.slug, context.page, as: context.caller)
        }
        addCreating(API.putComment) { context in
            try await comments.add(
                context.json(), id: context.path(.comment), to: context.path(.report), in: context.slug,
                as: context.caller)
        }
        add(API.deleteComment) { context in
            try await comments.delete(
                context.path(.comment), from: context.path(.report), in: context.slug, as: context.caller)
        }
        add(API.countViews) { context, viewing in
            try await statistics.count(viewing, in: context.slug, as: context.caller)
        }
        add(API.statistics) { context in Page(items: try await statistics.days(of: context.slug, as: context.caller)) }
    }
}
