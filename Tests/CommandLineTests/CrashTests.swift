import FaultyProxy
import Foundation
import TestPictures
import TestRandom
import TestServer
import Testing
import TrigpointKit

@Suite(.timeLimit(.minutes(5))) struct CrashTests {
    private static let kills = 6

    /// The clients reach each new server through one proxy. Its request count decides when the server is killed.
    @Test(arguments: [1, 2] as [UInt64])
    func everyAcknowledgedPhotoSurvivesKillsOfTheServerExactlyOnce(seed: UInt64) async throws {
        var random = SeededRandom(seed: seed)
        let shell = try Shell()
        try await shell.run("user", "add", "admin", "--admin", "--password-stdin", input: TestServer.password)
        let token = String(try await shell.run("token", "create", "admin").output.dropLast())
        let serve = ["serve", "--listen", "127.0.0.1:0", "--towns-file", "/dev/null"]
        var server = try shell.start(serve)
        let proxy = try await FaultyProxy(to: server.address())
        let multipart = TestClient(server: proxy.url, token: token)
        try await multipart.createProject("demo")
        shell.use(server: proxy.url, token: token)

        let byTus = try (1...24).map { try shell.writePhoto($0, padding: 300_000, to: "walk/\($0).jpg") }
        let byMultipart = try (25...48).map { try TestPicture(seed: $0).data(padding: 300_000) }
        let upload = try shell.start(["upload", "walk", "--project", "demo", "--patience", "120"])
        async let acknowledged = post(byMultipart, with: multipart)

        var moment = 0
        for _ in 1...Self.kills {
            // The clients need at least 120 requests to finish, so this count is always reached.
            moment += Int.random(in: 4...18, using: &random)
            while proxy.requests.count < moment { try await Task.sleep(for: .milliseconds(1)) }
            try await Task.sleep(for: .microseconds(Int.random(in: 0...20_000, using: &random)))
            // Another test's server may take over the killed server's port.
            proxy.redirect(to: nil)
            server.send(SIGKILL)
            await server.result()
            server = try shell.start(serve)
            proxy.redirect(to: try await server.address())
        }
        let result = await upload.result()
        #expect(result.status == 0, "\(result.errors)")
        let ids = try await acknowledged

        let client = try await Client(server: server.address(), token: token)
        var stored: [Report.ID: Data] = [:]
        for try await report in client.reports(in: "demo") {
            try #require(report.photos.count == 1)
            stored[report.id] = try await client.picture(at: #require(report.photos[0].originalURL))
            _ = try await client.picture(at: report.photos[0].thumbnailURL)
        }
        #expect(stored.count == byTus.count + byMultipart.count)
        #expect(ids.allSatisfy { stored[$0.key] == $0.value })
        #expect(Set(stored.values) == Set(byTus + byMultipart))
        server.send(SIGTERM)
        #expect(await server.result().status == 0)
    }

    /// Posts the photos three at a time, and retries each until the server acknowledges it.
    private func post(_ photos: [Data], with client: TestClient) async throws -> [Report.ID: Data] {
        try await withThrowingTaskGroup(of: (Report.ID, Data).self) { group in
            var acknowledged: [Report.ID: Data] = [:]
            for (index, photo) in photos.enumerated() {
                if index >= 3, let (id, photo) = try await group.next() { acknowledged[id] = photo }
                group.addTask {
                    let draft = ReportDraft(id: Report.ID())
                    while true {
                        if let reply = try? await client.postReport(draft, photos: [photo], to: "demo") {
                            return (try reply.decoded(as: Report.self).id, photo)
                        }
                        try await Task.sleep(for: .milliseconds(100))
                    }
                }
            }
            return try await group.reduce(into: acknowledged) { $0[$1.0] = $1.1 }
        }
    }
}
