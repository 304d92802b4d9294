import Database
import Foundation
import TestPictures
import TestServer
import TrigpointAPI

@testable import TrigpointOperations
@testable import TrigpointServer
@testable import TrigpointServices
@testable import TrigpointStore

let api = "/api/v1"
/// The API path of the project that every `Site` starts with.
let project = "\(api)/projects/fields"

/// A server with one project and its owner.
struct Site {
    let server: TestServer
    let owner: TestClient

    static func with(
        over transport: TestServer.Transport = .socket, preset: String = "inspection",
        _ configure: (inout ServerOptions) -> Void = { _ in },
        body: (Site) async throws -> Void
    ) async throws {
        try await TestServer.with(over: transport, configure) { server in
            let owner = try await server.addUser("owner")
            try await owner.createProject("fields", preset: preset)
            try await body(Site(server: server, owner: owner))
        }
    }

    var services: Services { server.application.services }
    var operations: Operations { server.application.operations }
    var store: Store { server.application.store }

    @discardableResult
    func addMember(_ role: Role, named name: String? = nil) async throws -> TestClient {
        let name = name ?? role.rawValue
        let member = try await server.addUser(name)
        let _: Member = try await owner.call("PUT", "\(project)/members/\(name)", #"{"role":"\#(role)"}"#).decoded()
        return member
    }

    /// Signs in a user that `addUser` created, and returns a client with the new session.
    func newSignIn(of name: String) async throws -> TestClient {
        let request = #"{"login":"\#(name)","password":"\#(TestServer.password)"}"#
        let session: Session = try await server.stranger.call("POST", "\(api)/session", request).decoded()
        return owner.using(token: session.token)
    }

    /// Creates an invitation and returns its secret.
    func invite(_ role: Role, uses: Int? = nil) async throws -> String {
        let request = InvitationRequest(role: role, uses: uses)
        let invitation: Invitation = try await owner.send(API.createInvitation, request, Argument(.project, "fields"))
            .decoded()
        return secret(of: invitation.url)
    }

    func count(_ rows: SQL) async throws -> Int {
        try await store.read { try $0.value("SELECT COUNT(*) FROM \(rows)") ?? 0 }
    }
}

/// Returns a small JPEG. Different seeds give different bytes.
func photo(_ seed: Int = 0, _ change: (inout TestPicture) -> Void = { _ in }) throws -> Data {
    var picture = TestPicture(seed: seed)
    change(&picture)
    return try picture.data()
}

extension Data {
    /// Appends zeros up to `size`. Decoders ignore whatever follows the end of a JPEG.
    func padded(to size: Int) -> Data { self + Data(count: size - count) }

    func containsText(_ text: String) -> Bool { range(of: Data(text.utf8)) != nil }
}

extension Report {
    var path: String { "\(project)/reports/\(id)" }
}

/// Returns the last path component of a link.
func secret(of link: String?) -> String { String(link?.split(separator: "/").last ?? "") }

/// Makes the server use SQLite and a local folder, even under `make test-cluster`.
func useEmbeddedStore(_ options: inout ServerOptions) {
    options.location = StoreLocation(dataFolder: options.dataFolder)
}
