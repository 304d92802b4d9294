import TrigpointAPI
import TrigpointServices

extension Routes {
    /// Adds the health, about and OpenAPI routes. Call it after the other API routes, because the OpenAPI document
    /// covers only those added so far.
    package mutating func addServerAPI(_ status: ServerStatus) -> APIDescription {
        add(API.health) { _ in try await status.health() }
        add(API.about) { context in try await status.about(as: context.caller) }
        let description = APIDescription(of: all.compactMap(\.operation) + [API.openAPI])
        addRaw(API.openAPI) { _ in try await description.response }
        return description
    }
}
