import Foundation
import TestServer
import Testing
import TrigpointAPI

@testable import TrigpointServices
@testable import TrigpointStore

struct LayerErasureTests {
    @Test func aProjectTakesItsOwnLayersAndTheirFilesWithIt() async throws {
        try await Site.with { site in
            let admin = try await site.server.addUser("admin", isAdmin: true)
            let own = try await admin.addLayer(at: site.builtInTileAddress, for: "fields")
            let shared = try await admin.addLayer(at: site.builtInTileAddress, for: "*")
            let choice = LayerChoice(layers: [own.id, shared.id])
            #expect(try await site.owner.send(API.chooseMapLayers, choice, Argument(.project, "fields")).status == 200)
            let file = try await IncomingFile(in: site.store.folder)
            try await file.append([1])
            try await file.keep(as: .mapLayer(own.id), in: site.store.files)

            try await site.store.write { [hash = file.hash] db, now in
                try db.run("UPDATE map_layers SET sha256 = \(hash) WHERE id = \(own.id)")
                try db.projects.beginErasing(projectsWhere: "slug = 'fields'", at: now)
            }
            try await ProjectErasure(store: site.store).eraseMarked()

            try await waitUntil { try await site.store.files.list(StoredFile.maps).isEmpty }
            #expect(try await site.store.read { try $0.layers.list().map(\.id) } == [shared.id])
            #expect(try await site.count("project_layers") == 0)
        }
    }
}
