import TrigpointAPI

extension Routes {
    mutating func addStatusAPI(_ statuses: Statuses) {
        add(API.setStatuses) { call, list in try await statuses.set(list, in: call.slug, as: call.caller) }
    }
}
