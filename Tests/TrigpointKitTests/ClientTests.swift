import FaultyProxy
import Foundation
import TestServer
import Testing
import TrigpointKit

@Suite struct ClientTests {
    @Test(arguments: [
        ("HTTPS://Photos.Example.org:443/", "https://photos.example.org"),
        ("http://[::1]:8000", "http://[::1]:8000"),
        ("https://example.org/trigpoint//", "https://example.org/trigpoint"),
        ("ftp://example.org", nil), ("example.org", nil), ("https://name:secret@example.org", nil),
    ])
    func theServerURLIsNormalized(given: String, expected: String?) throws {
        let url = try #require(URL(string: given))
        #expect((try? Client(server: url))?.server.absoluteString == expected)
    }

    @Test func signsInAndOut() async throws {
        try await KitFixture.with { fixture in
            let stranger = try Client(server: fixture.server.url.appending(path: "/"))
            let wrong = await #expect(throws: Problem.self) {
                try await stranger.signedIn(as: "surveyor", password: "wrong")
            }
            #expect(wrong?.code == .wrongPassword)

            let client = try await stranger.signedIn(as: "surveyor@example.org", password: TestServer.password)
            #expect(try await client.currentUser().name == "surveyor")
            try await client.signOut()
            let ended = await #expect(throws: Problem.self) { try await client.currentUser() }
            #expect(ended?.code == .signInRequired)
        }
    }

    @Test func readsProjectsReportsClustersAndPictures() async throws {
        try await KitFixture.with { fixture in
            let client = fixture.client
            for seed in 1...5 {
                let photo = try fixture.photo(seed)
                let upload = try await client.createUpload(byteCount: photo.bytes.count, fileName: "é \(seed).jpg")
                try await client.upload(photo.url, to: upload)
                let draft = ReportDraft(title: "No. \(seed)", latitude: 52, longitude: 5, uploads: ["\(upload)"])
                try await client.call(
                    API.putReport, Argument(.project, "demo"), Argument(.report, Report.ID()), body: draft)
            }
            var reports: [Report] = []
            for try await report in client.reports(in: "demo", pageSize: 2) { reports.append(report) }
            #expect(Set(reports.map(\.title)) == Set((1...5).map { "No. \($0)" }))
            #expect(fixture.proxy.requests.count { $0.path.contains("limit=2") } == 3)
            #expect(reports.contains { $0.photos[0].fileName == "é 1.jpg" })

            #expect(try await client.projects().contains { $0.slug == "demo" })
            let clusters = try await client.clusters(in: "demo", zoom: 3, matching: ReportFilter(bbox: .world))
            #expect(clusters.map(\.properties.count) == [5])
            #expect(try await client.picture(at: reports[0].photos[0].thumbnailURL).starts(with: [0xFF, 0xD8]))
        }
    }

    @Test func theTokenGoesToNoOtherHost() async throws {
        try await KitFixture.with { fixture in
            let other = try FaultyProxy(to: fixture.server.url)
            let elsewhere = "\(other.url)/api/v1/uploads/\(UploadID())"

            fixture.proxy.treat("GET", .answer(307, headers: ["Location": elsewhere]))
            let error = await #expect(throws: ClientError.self) { try await fixture.client.currentUser() }
            #expect(error?.description.contains("a redirect to \(elsewhere)") == true)

            fixture.proxy.treat("POST", .answer(201, headers: ["Location": elsewhere]))
            #expect(try await fixture.client.offset(of: fixture.client.createUpload(byteCount: 1)) == nil)

            for link in [elsewhere, String(elsewhere.dropFirst("http:".count))] {
                await #expect(throws: ClientError.invalidAddress(link)) { try await fixture.client.picture(at: link) }
            }
            #expect(other.requests.isEmpty)
        }
    }

    @Test func namesTheCauseWhenTrigpointDoesNotAnswer() async throws {
        try await KitFixture.with { fixture in
            fixture.proxy.setRule { _ in .answer(200) }
            let loginPage = ClientError.unexpectedReply(server: fixture.client.server, status: 200, reason: "text/html")
            await #expect(throws: loginPage) { try await fixture.client.currentUser() }
            await #expect(throws: loginPage) { try await fixture.client.picture(at: "/picture") }

            fixture.proxy.setRule { _ in .dropReply }
            let error = await #expect(throws: ClientError.self) { try await fixture.client.currentUser() }
            #expect(error?.description.hasPrefix("cannot reach \(fixture.proxy.url)") == true)
        }
    }
}
