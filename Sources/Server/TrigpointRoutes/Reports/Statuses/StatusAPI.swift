import TrigpointAPI
import TrigpointServices

extension Routes {
    mutating func addStatusAPI(_ statuses: Statuses) {
        add(API.setStatuses) { context, list in try await statuses.set(list, in: context.slug, as: context.caller) }
    }
}
