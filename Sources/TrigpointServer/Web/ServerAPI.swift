import Database
import HTTPServer
import TrigpointAPI

extension Routes {
    /// Add these last: the description covers the routes that are there by then.
    mutating func addServerAPI(_ store: Store, options: ServerOptions) throws {
        add(API.health) { _ in
            try await store.read { try $0.forEachRow("SELECT 1") { _ in } }
            return Health(status: "ok")
        }
        add(API.about) { _ in
            About(
                version: Server.version, limits: options.limits, canSendMail: options.mail != nil,
                canFindAddresses: options.geocoderURL != nil)
        }
        let document = try openAPIDocument(for: all.compactMap(\.operation) + [API.openAPI])
        let description = try Response.json(document)
        addScreen(Pages.apiReference) { call, _ in
            ReferencePage(document: document).screen(origin: call.caller.origin)
        }
        addRaw(API.openAPI) { _ in description }
    }
}
