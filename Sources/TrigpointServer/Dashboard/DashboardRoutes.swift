import TrigpointAPI

extension Pages {
    static let dashboard: PathTemplate = "\(prefix: project)/dashboard"
}

extension Routes {
    mutating func addDashboardAPI(_ dashboards: Dashboards) {
        add(API.dashboard) { call in
            try await dashboards.dashboard(
                of: call.slug, matching: call.filter, kindField: call.query(.kindField), as: call.caller)
        }
    }

    mutating func addDashboardPage(_ features: Features) {
        addScreen(Pages.dashboard) { call, _ in try await DashboardScreen(call, features).screen }
    }
}
