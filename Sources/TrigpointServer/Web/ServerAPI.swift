import HTTPServer
import TrigpointAPI

extension Routes {
    /// Add these last: the description covers the routes that are there by then.
    mutating func addServerAPI(options: ServerOptions) throws {
        add(API.health) { _ in Health(status: "ok") }
        add(API.about) { _ in
            About(
                version: Server.version, limits: options.limits, canSendMail: options.mail != nil,
                canFindAddresses: options.geocoderURL != nil)
        }
        let description = try Response.json(openAPIDocument(for: all.compactMap(\.operation) + [API.openAPI]))
        addRaw(API.openAPI) { _ in description }
    }
}
