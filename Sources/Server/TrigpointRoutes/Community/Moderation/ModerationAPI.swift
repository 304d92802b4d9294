import TrigpointAPI
import TrigpointServices

extension Routes {
    mutating func addModerationAPI(_ services: Services) {
        let moderation = services.moderation

        add(API.flag) { context, draft in
            try await services.flags.flag(context.path(.report), in: context.slug, draft, as: context.caller)
        }
        add(API.moderation) { context in
            try await moderation.cases(
                in: context.slug, removed: context.query(.removed) ?? false, context.page, as: context.caller)
        }
        add(API.rule) { context, ruling in
            try await moderation.rule(on: context.path(.report), in: context.slug, ruling, as: context.caller)
        }
        add(API.awaitingRelease) { context in
            try await services.releases.waiting(in: context.slug, context.page, as: context.caller)
        }
        add(API.release) { context, release in
            try await services.releases.release(release, in: context.slug, as: context.caller)
        }
        add(API.blocks) { context in try await moderation.blocked(in: context.slug, context.page, as: context.caller) }
        for (endpoint, isBlocked) in [(API.block, true), (API.unblock, false)] {
            add(endpoint) { context in
                try await moderation.setBlocked(
                    isBlocked, user: context.path(.user), in: context.slug, as: context.caller)
            }
        }
        add(API.sendFeedback) { context, draft in
            try await services.feedback.send(draft, to: context.slug, as: context.caller)
        }
        add(API.feedback) { context in
            try await services.feedback.feedback(to: context.slug, context.page, as: context.caller)
        }
    }
}
