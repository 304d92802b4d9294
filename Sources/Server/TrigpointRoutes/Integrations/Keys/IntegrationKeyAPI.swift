import TrigpointAPI
import TrigpointServices

extension Routes {
    mutating func addIntegrationKeyAPI(_ keys: IntegrationKeys) {
        add(API.passes) { context in
            Page(items: try await keys.passes(in: context.slug, as: context.caller), nextCursor: nil)
        }
        add(API.createPass) { context, draft in try await keys.create(draft, in: context.slug, as: context.caller) }
        add(API.revokePass) { context in
            try await keys.revoke(context.path(.pass), in: context.slug, as: context.caller)
        }
    }
}
