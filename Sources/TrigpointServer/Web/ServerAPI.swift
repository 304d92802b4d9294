import Database
import HTTPServer
import TrigpointAPI

extension Routes {
    /// Add these last: the description covers the routes that are there by then.
    mutating func addServerAPI(_ store: Store, options: ServerOptions) {
        add(API.health) { _ in
            try await store.read { try $0.forEachRow("SELECT 1") { _ in } }
            return Health(status: "ok")
        }
        add(API.about) { _ in
            About(
                version: Server.version, limits: options.limits, canSendMail: options.mail != nil,
                canFindAddresses: options.geocoderURL != nil)
        }
        let description = APIDescription(of: all.compactMap(\.operation) + [API.openAPI])
        addScreen(Pages.apiReference) { call, _ in
            try await ReferencePage(document: description.document).screen(origin: call.caller.origin)
        }
        addRaw(API.openAPI) { _ in try await description.response }
    }
}
