import TrigpointAPI
import TrigpointCommon
import TrigpointServices

extension Pages {
    static let blackspots: PathTemplate = "\(prefix: project)/blackspots"
}

extension PageRoutes {
    mutating func addBlackspotPage(_ services: Services) {
        addScreen(Pages.blackspots) { context, _ in try await BlackspotScreen(context, services).screen }
    }

}
