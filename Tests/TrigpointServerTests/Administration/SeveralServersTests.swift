import Cryptography
import Database
import Foundation
import Postgres
import TestPictures
import TestServer
import Testing
import TrigpointAPI

@testable import TrigpointCommon
@testable import TrigpointOperations
@testable import TrigpointServices
@testable import TrigpointStore

@Suite(.enabled(if: TestCluster.isRunning, "“make test-cluster” runs these"))
struct SeveralServersTests {
    @Test func anUploadGoesOnAtAnotherServer() async throws {
        try await Site.with { site in
            try await site.server.withPeer { peer in
                let (here, there, bytes) = (site.owner, site.owner.at(peer), try photo().padded(to: 9000))
                let upload = try await here.beginUpload(length: bytes.count)
                try await here.append(bytes[..<3000], to: upload, at: 0)
                #expect(try await there.offset(of: upload) == 3000)
                try await there.append(bytes[3000...], to: upload, at: 3000)

                let report: Report = try await here.put(Report.ID(), uploads: [upload]).decoded()
                #expect(try await there.original(of: report) == bytes)
                #expect(try await there.get(report.photos[0].previewURL).status == 200)
            }
        }
    }

    @Test func aReportSentToBothAtOnceIsStoredOnce() async throws {
        try await Site.with { site in
            try await site.server.withPeer { peer in
                let (here, there) = (site.owner, site.owner.at(peer))
                for seed in 0..<8 {
                    let draft = ReportDraft(id: Report.ID(), latitude: 52, longitude: 4)
                    async let other = there.post(draft, [photo(seed)])
                    let statuses = try await [here.post(draft, [photo(seed)]).status, other.status]
                    #expect(statuses.sorted() == [200, 201])
                }
                let clusters = try await there.clusters()
                #expect(clusters.map(\.count) == [8])
            }
        }
    }

    @Test func signInsAndRateLimitsAreShared() async throws {
        try await Site.with { site in
            try await site.server.withPeer { peer in
                func signIn(at server: TestServer, _ password: String) async throws -> TestClient.Reply {
                    try await server.stranger.call(
                        "POST", "\(api)/session", #"{"login":"owner","password":"\#(password)"}"#)
                }
                let token = try await #require(
                    signIn(at: peer, TestServer.password).text.firstMatch(of: /"token":"([^"]+)"/)
                ).1
                let signedIn = site.owner.using(token: String(token))
                #expect(try await signedIn.get(project).status == 200)
                try await signedIn.at(peer).call("DELETE", "\(api)/session")
                #expect(try await signedIn.get(project).status == 401)

                for server in [site.server, peer] {
                    for _ in 0..<5 { #expect(try await signIn(at: server, "wrong password").status == 401) }
                }
                #expect(try await signIn(at: site.server, TestServer.password).status == 429)
            }
        }
    }

    @Test func aChangeFeedGoesOnAtAnotherServer() async throws {
        try await Site.litter { site in
            try await site.server.withPeer { peer in
                let (first, changes) = (try await site.owner.publish(), "\(project)/changes?bbox=4,52,5,53")
                let start: MapChanges = try await site.owner.get(changes).decoded()
                let second = try await site.owner.at(peer).publish()
                try await site.owner.moveToBin(first)

                let next: MapChanges = try await site.owner.at(peer).get("\(changes)&cursor=\(start.cursor)").decoded()
                #expect(next.reports.map(\.id) == [second.id] && next.gone == [first.id])
            }
        }
    }

    @Test func eachJobIsRunByOneServer() async throws {
        struct TestJob: Job {
            static let kind = "chore"
            let number: Int
        }
        try await Site.with { site in
            try await site.store.write { db, now in
                for number in 0..<60 { try db.jobs.enqueue(TestJob(number: number), at: now) }
            }
            let (done, note) = AsyncStream.makeStream(of: Int.self)
            let workers = try (0..<3).map { _ in
                let queue = JobQueue(
                    store: try site.administration.store, log: Log(options: site.server.options), width: 2,
                    handlers: [JobHandler(TestJob.self) { note.yield($0.number) }])
                return Task { await queue.run() }
            }
            try await site.finishJobs()
            for worker in workers { worker.cancel() }
            note.finish()
            #expect(await done.reduce(into: []) { $0.append($1) }.sorted() == Array(0..<60))
        }
    }

    @Test func aLostConnectionIsMadeAgainWithNoRequestFailing() async throws {
        let (database, _) = try await TestCluster.newAddresses()
        let name = "cut-off-\(UInt32.random(in: 0 ... .max))"
        try await Site.with {
            $0.location.database = .postgres(url: "\(database)&application_name=\(name)")
        } body: { site in
            let report = try await site.owner.submit()
            try await site.finishJobs()
            let cut = "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE application_name = '\(name)'"
            #expect(try await ExternalTool.run(["psql", "-XAt", database, "--command", cut]).text.hasPrefix("t\n"))
            #expect(try await site.owner.reports() == [report])
            #expect(try await site.owner.post(nil, [photo(1)]).status == 201)
        }
    }

    @Test func textRoundTrips() async throws {
        try await Site.with { site in
            for text in ["", "'); DROP TABLE users; --", "a\0b", "\u{FFFF}0\0\u{FFFF}", "é中🧭", "? $1 \\"] {
                let echo: String? = try await site.store.read { try $0.value("SELECT \(text)") }
                #expect(echo == text)
            }
        }
    }

    @Test func aDatabaseRefusesFilesThatAreNotItsOwn() async throws {
        try await Site.with { site in
            var location = site.server.options.location
            let another = try await TestServer.with { $0.options.location.bucket }
            for bucket in [nil, another] {
                location.bucket = bucket
                await #expect(throws: StoreError.self) { try await Store(location).confirmPairing() }
            }
        }
    }

    @Test func anEmbeddedStoreMovesWholeAndASecondRunCopiesNothing() async throws {
        try await Site.nearby(useEmbeddedStore) { site in
            let post = try await site.owner.publish()
            try await site.join("ada").comment("Nice", on: post)
            try await site.owner.submitTitled("Béton")
            let upload = try await site.owner.upload(photo(7))
            try await site.finishJobs()
            let (before, target) = try await (
                site.owner.reports(), TestCluster.newLocation(dataFolder: site.server.options.dataFolder)
            )
            #expect(throws: StoreError.self) { try StoreMigration(to: target) }
            await site.server.stop()

            let (first, second) = try await (StoreMigration(to: target).perform(), StoreMigration(to: target).perform())
            #expect(
                first.copied == first.files && first.files > 0 && second.copied == 0
                    && first.faults + second.faults == [])
            try await TestServer.with {
                ($0.location.database, $0.location.bucket) = (target.database, target.bucket)
            } body: { server in
                let owner = site.owner.at(server)
                let after = try await owner.reports()
                #expect(after == before)
                #expect(try await owner.reports("q=beton").count == 1)
                #expect(try await owner.comments(on: post).count == 1)
                let late = try await owner.send(
                    API.putReport, ReportDraft(title: "Late", latitude: 52, longitude: 4, uploads: [upload]),
                    Argument(.project, "fields"), Argument(.report, Report.ID()))
                #expect(late.outcome == "201")
                #expect(try await Administration(server.options.location).check().faults == [])
            }
            await #expect(throws: StoreError.self) { try await StoreMigration(to: target).perform() }

            #expect(throws: StoreError.self) { try site.administration }
            let stale = try Store(
                StoreLocation(dataFolder: target.dataFolder, bucket: target.bucket), evenIfMoved: true)
            await #expect(throws: StoreError.self) { try await stale.confirmPairing() }
        }
    }
}
