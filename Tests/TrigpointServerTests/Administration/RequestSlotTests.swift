import Foundation
import TestServer
import Testing
import TrigpointAPI

@testable import TrigpointServices

struct RequestSlotTests {
    @Test func neitherOneCallerNorAllVisitorsCanTakeEverySlot() {
        let slots = RequestSlots(limit: 512)
        var held: [RequestSlots.Admission] = []
        func fill(_ kind: RequestSlots.Kind, _ callers: Caller...) -> [Int] {
            callers.map { caller in
                let before = held.count
                while let admission = slots.admit(kind, from: caller) { held.append(admission) }
                return held.count - before
            }
        }
        let (a, b, c) = (stranger("192.0.2.1"), stranger("2001:db8::1"), stranger("192.0.2.3"))
        #expect(fill(.upload, a, guest(at: "192.0.2.1"), b, stranger("2001:db8::2"), c) == [64, 0, 64, 0, 0])
        #expect(fill(.upload, member(), member(), member()) == [64, 64, 0])
        held = []
        #expect(fill(.export, a, b, c, member()) == [2, 2, 0, 8])
        held = []
        #expect(fill(.plain, a, b, c, member()) == [256, 128, 0, 128])
        held = []
        #expect(slots.inFlightCount == 0)
    }

    @Test func aCrewBehindOneAddressUploadsAtOnce() async throws {
        try await Site.with { site in
            let crew = [site.owner, try await site.addMember(.contributor)]
            var stalled: [RawConnection] = []
            for _ in 0..<64 { stalled.append(try await site.stallUpload(as: crew[0])) }
            #expect(try await crew[0].post(nil, [photo().padded(to: 100_000)]).outcome == "503 overloaded")

            let picture = try photo().padded(to: 100_000)
            let statuses = try await concurrently(16) { try await crew[1].post(nil, [picture]).status }
            #expect(statuses == Array(repeating: 201, count: 16))
            for connection in stalled { connection.hangUp() }
        }
    }

    @Test func stalledBodiesDoNotBlockSigningInFromTheirOwnAddress() async throws {
        try await Site.with {
            $0.maxRequests = 16
        } body: { site in
            let stalled = try (0..<20).map { _ in try site.server.connect() }
            for connection in stalled {
                let headers = ["Content-Type": "application/json", "Content-Length": "50", "Expect": "100-continue"]
                try await connection.sendHead("POST", "\(api)/session", headers)
                try #require(await connection.reply()?.status == 100)
            }
            #expect(site.services.requestMetrics.inFlightCount == 2)

            #expect(try await site.newSignIn(of: "owner").get(project).status == 200)
            let form = "login=owner&password=\(TestServer.password.replacing(" ", with: "+"))"
            #expect(try await site.server.stranger.browser.postForm("/sign-in", form).status == 303)
            for connection in stalled { connection.hangUp() }
        }
    }

    @Test func aQueryThatIsTooLongIsRefused() async throws {
        try await Site.with { site in
            func reply(toParameters count: Int, ofLength length: Int = 1) async throws -> TestClient.Reply {
                let parameter = "a=" + String(repeating: "x", count: length)
                return try await site.owner.get(
                    "\(project)?" + Array(repeating: parameter, count: count).joined(separator: "&"))
            }
            for (count, length) in [(201, 1), (1000, 1), (10_000, 1), (200, 280)] {
                let refusal = try await reply(toParameters: count, ofLength: length)
                #expect(refusal.status == 414)
                #expect(refusal.problem?.detail == "An address can have at most 200 query parameters and 48 kB.")
            }
            let longest = try await reply(toParameters: 200, ofLength: 236)
            #expect(longest.status == 200)
        }
    }

    private func stranger(_ address: String) -> Caller { Caller(address: address, origin: "") }

    private func member() -> Caller { Caller(actingAs: newUser()) }

    private func guest(at address: String) -> Caller {
        var user = newUser()
        user.isGuest = true
        return Caller(credential: Credential(unstoredFor: user), address: address, origin: "")
    }

    private func newUser() -> User { User(id: User.ID(), name: "ada", email: nil, isAdmin: false, createdAt: .now) }
}

extension Site {
    /// Begins a report, and returns once the server waits for its body.
    fileprivate func stallUpload(as client: TestClient) async throws -> RawConnection {
        let connection = try server.connect()
        let headers = [
            "Authorization": "Bearer \(client.token ?? "")", "Content-Type": "multipart/form-data; boundary=b",
            "Content-Length": "1000000", "Expect": "100-continue",
        ]
        try await connection.sendHead("POST", "\(project)/reports", headers)
        try #require(await connection.reply()?.status == 100)
        return connection
    }
}
