import Foundation
import TestServer
import Testing

@testable import TrigpointRoutes
@testable import TrigpointServer

struct OpenAPITests {
    @Test func listsExactlyTheRoutesOfTheAPIAndItsReferencesResolve() async throws {
        try await TestServer.with { server in
            let reply = try await server.stranger.get("\(api)/openapi.json")
            let document = try #require(JSONSerialization.jsonObject(with: reply.body) as? [String: Any])
            let paths = try #require(document["paths"] as? [String: [String: Any]])
            let listed = paths.flatMap { path, methods in methods.keys.map { "\($0.uppercased()) \(path)" } }
            let served = server.application.routes.all.filter {
                $0.operation != nil || $0.path.pattern.hasPrefix(api + "/")
            }
            #expect(listed.sorted() == served.map { "\($0.method.rawValue) \($0.path.pattern)" }.sorted())

            let schemas = try #require((document["components"] as? [String: Any])?["schemas"] as? [String: Any])
            let references = reply.text.matches(of: /"\$ref":"([^"]*)"/).map { String($0.1) }
            #expect(!references.isEmpty)
            #expect(Set(references) == Set(schemas.keys.map { "#/components/schemas/\($0)" }))
        }
    }
}
