import TrigpointAPI

extension Routes {
    mutating func addHistoryAPI(_ history: History) {
        add(API.events) { call in
            try await history.events(in: call.slug, about: call.query(.aboutReport), call.page, as: call.caller)
        }
    }
}
