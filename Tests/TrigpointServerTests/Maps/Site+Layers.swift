import TestServer
import TrigpointAPI

extension Site {
    /// The server's own built-in map, as the address of an XYZ service.
    var builtInTileAddress: String { "\(server.url)/api/v1/map/{z}/{x}/{y}.png" }
}

extension TestClient {
    func addLayer(at address: String, for project: String, mayStore: Bool = true) async throws -> LayerSource {
        var edit = LayerEdit()
        (edit.name, edit.credit, edit.service, edit.address) = ("Roads", "© Us", .xyz, address)
        (edit.project, edit.mayStore) = (project, mayStore)
        return try await send(API.addLayer, edit).decoded()
    }
}
