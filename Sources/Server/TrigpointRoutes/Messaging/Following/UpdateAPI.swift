import TrigpointAPI
import TrigpointCommon
import TrigpointServices

extension Routes {
    mutating func addUpdateAPI(_ updates: Updates, _ following: Following) {
        add(API.updates) { context in
            Page(
                items: try await updates.updates(of: context.path(.report), in: context.slug, as: context.caller),
                nextCursor: nil)
        }
        add(API.putUpdate) { context, draft in
            try await updates.post(
                draft.text, id: context.path(.update), on: context.path(.report), in: context.slug, as: context.caller)
        }
        add(API.deleteUpdate) { context in
            try await updates.delete(
                context.path(.update), from: context.path(.report), in: context.slug, as: context.caller)
        }
        add(API.createFollowLink) { context in
            try await following.makeLink(to: context.path(.report), in: context.slug, as: context.caller)
        }
    }
}
