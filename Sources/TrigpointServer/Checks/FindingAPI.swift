import TrigpointAPI

extension Routes {
    mutating func addFindingAPI(_ checks: Checks) {
        add(API.findings) { call in
            Page(items: try await checks.findings(of: call.path(.report), in: call.slug, as: call.caller))
        }
    }
}
