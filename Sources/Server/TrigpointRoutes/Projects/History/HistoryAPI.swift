import TrigpointAPI
import TrigpointServices

extension Routes {
    mutating func addHistoryAPI(_ history: History) {
        add(API.events) { context in
            try await history.events(
                in: context.slug, about: context.query(.aboutReport), context.page, as: context.caller)
        }
    }
}
