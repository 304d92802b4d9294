import TrigpointAPI

extension Pages {
    static let blackspots: PathTemplate = "\(prefix: project)/blackspots"
}

extension Routes {
    mutating func addBlackspotAPI(_ blackspots: Blackspots) {
        add(API.blackspots) { call in
            FeatureCollection(
                try await blackspots.blackspots(in: call.slug, BlackspotQuery(call), as: call.caller))
        }
    }

    mutating func addBlackspotPage(_ features: Features) {
        addScreen(Pages.blackspots) { call, _ in try await BlackspotScreen(call, features).screen }
    }
}
