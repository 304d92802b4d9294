import TrigpointAPI
import TrigpointServices

extension Routes {
    mutating func addFindingAPI(_ checks: Findings) {
        add(API.findings) { context in
            Page(items: try await checks.findings(of: context.path(.report), in: context.slug, as: context.caller))
        }
    }
}
