import TrigpointAPI
import TrigpointServices

extension Routes {
    mutating func addAlertAPI(_ alerts: Alerts, _ digests: Digests) {
        add(API.alerts) { context in Page(items: try await alerts.rules(of: context.slug, as: context.caller)) }
        add(API.putAlert) { context, draft in
            try await alerts.put(draft, id: context.path(.alert), in: context.slug, as: context.caller)
        }
        add(API.deleteAlert) { context in
            try await alerts.delete(context.path(.alert), in: context.slug, as: context.caller)
        }
        add(API.digest) { context in try await digests.choice(in: context.slug, as: context.caller) }
        add(API.chooseDigest) { context, choice in
            try await digests.choose(choice, in: context.slug, as: context.caller)
        }
    }
}
