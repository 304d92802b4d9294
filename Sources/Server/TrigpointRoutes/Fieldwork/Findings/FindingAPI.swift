import TrigpointAPI
import TrigpointServices

extension Routes {
    mutating func addFindingAPI(_ findings: Findings, _ timeTokens: TimeTokens) {
        add(API.serverTime) { _ in try await timeTokens.issue() }
        add(API.findings) { context in
            Page(items: try await findings.findings(of: context.path(.report), in: context.slug, as: context.caller))
        }
        add(API.pathFindings) { context in
            Page(items: try await findings.findings(ofPath: context.path(.path), in: context.slug, as: context.caller))
        }
    }
}
