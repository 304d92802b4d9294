import TrigpointAPI
import TrigpointServices

extension Routes {
    mutating func addPassAPI(_ passes: IntegrationKeys) {
        add(API.passes) { context in
            Page(items: try await passes.passes(in: context.slug, as: context.caller), nextCursor: nil)
        }
        add(API.createPass) { context, draft in try await passes.create(draft, in: context.slug, as: context.caller) }
        add(API.revokePass) { context in
            try await passes.revoke(context.path(.pass), in: context.slug, as: context.caller)
        }
    }
}
