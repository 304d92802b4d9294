import TrigpointAPI
import TrigpointCommon
import TrigpointServices

extension Pages {
    static let dashboard: PathTemplate = "\(prefix: project)/dashboard"
}

extension PageRoutes {
    mutating func addDashboardPage(_ services: Services) {
        addScreen(Pages.dashboard) { context, _ in try await DashboardScreen(context, services).screen }
    }

}
