import TrigpointAPI

extension Routes {
    mutating func addModerationAPI(_ features: Features) {
        let moderation = features.moderation

        add(API.flag) { call, draft in
            try await features.flags.flag(call.path(.report), in: call.slug, draft, as: call.caller)
        }
        add(API.moderation) { call in
            try await moderation.cases(
                in: call.slug, removed: call.query(.removed) ?? false, call.page, as: call.caller)
        }
        add(API.rule) { call, ruling in
            try await moderation.rule(on: call.path(.report), in: call.slug, ruling, as: call.caller)
        }
        add(API.awaitingRelease) { call in
            try await features.releases.waiting(in: call.slug, call.page, as: call.caller)
        }
        add(API.release) { call, release in
            try await features.releases.release(release, in: call.slug, as: call.caller)
        }
        add(API.blocks) { call in try await moderation.blocked(in: call.slug, call.page, as: call.caller) }
        for (endpoint, isBlocked) in [(API.block, true), (API.unblock, false)] {
            add(endpoint) { call in
                try await moderation.setBlocked(isBlocked, user: call.path(.user), in: call.slug, as: call.caller)
            }
        }
        add(API.sendFeedback) { call, draft in try await features.feedback.send(draft, to: call.slug, as: call.caller) }
        add(API.feedback) { call in try await features.feedback.feedback(to: call.slug, call.page, as: call.caller) }
    }
}
