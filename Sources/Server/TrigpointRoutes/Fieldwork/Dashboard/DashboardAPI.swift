import TrigpointAPI
import TrigpointServices

extension Routes {
    mutating func addDashboardAPI(_ dashboards: Dashboards) {
        add(API.dashboard) { context in
            try await dashboards.dashboard(
                of: context.slug, matching: context.filter, kindField: context.query(.kindField), as: context.caller)
        }
    }

}
