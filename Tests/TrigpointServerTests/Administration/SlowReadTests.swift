import Database
import Foundation
import Synchronization
import TestServer
import Testing
import TrigpointAPI

@testable import TrigpointServices
@testable import TrigpointStore

/// A number that takes either database hours to work out.
private let endlessCount = """
    (WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 1000)
    SELECT COUNT(*) FROM n AS a, n AS b, n AS c, n AS d)
    """

@Suite(.serialized) struct SlowReadTests {
    @Test func aReadPastItsDeadlineGetsAClearProblem() async throws {
        try await withEndlessComments(deadline: .seconds(2)) { site, comments in
            let reply = try await site.owner.get(comments)
            #expect(reply.outcome == "503 timed_out" && reply["Retry-After"] != nil)
            #expect(reply.problem?.detail == "The server gave up after 2 s. Ask for less, or try again later.")
            #expect(try await site.owner.get("/healthz").status == 200)

            let (page, browser) = (
                String(comments.dropFirst(api.count).dropLast("/comments".count)), site.owner.browser
            )
            let shown = try await browser.get(page)
            #expect(shown.status == 503 && shown.text.contains("<html") && shown.text.contains("gave up after 2 s"))
            let forScript = try await browser.send("GET", page, headers: ["Accept": Problem.mediaType])
            #expect(forScript.outcome == "503 timed_out")
        }
    }

    @Test func aStrangersSlowReadsHoldUpNobodyAndEndWhenTheyLeave() async throws {
        try await withEndlessComments { site, comments in
            try await site.owner.createProject("other")
            let connections = try await site.begin(40, comments)
            try await waitUntil { site.logged(503, for: comments) == 32 }
            let refusal = try await site.server.stranger.get(comments)
            #expect(refusal.outcome == "503 overloaded" && refusal["Retry-After"] != nil)

            #expect(try await site.server.stranger.get("/healthz").status == 200)
            #expect(try await site.server.stranger.get(project).status == 200)
            #expect(try await site.newSignIn(of: "owner").get("\(project)/members").status == 200)
            #expect(try await site.owner.postReport(photos: [photo()], to: "other").status == 201)

            for connection in connections { connection.hangUp() }
            try await waitUntil { site.logged(499, for: comments) == 8 }
            #expect(!site.server.log.contains { $0.contains("error:") })
        }
    }

    @Test func aMembersSlowReadsTakeTurnsAndAllSucceed() async throws {
        try await Site.with(over: .inProcess) { site in
            let stops = Counter()
            let values = try await ReadTicket.$current.withValue(ticket(moment: .zero)) {
                try await concurrently(4) { [store = site.store] in
                    try await store.read { db in
                        // Two get a slot. They go on until the other two have been stopped.
                        do { while stops.value < 2 { try db.checkCancellation() } } catch {
                            stops.increment()
                            throw error
                        }
                        return try db.value("SELECT slug FROM projects", as: String.self)
                    }
                }
            }
            #expect(values == ["fields", "fields", "fields", "fields"] && stops.value == 2)
        }
    }

    @Test func aStoppedReadFailsEvenIfItCatchesTheErrorAndItsConnectionStillWorks() async throws {
        try await Site.with(over: .inProcess) { site in
            await #expect(throws: ReadStopped.timedOut(after: .milliseconds(200))) {
                try await ReadTicket.$current.withValue(ticket(deadline: .milliseconds(200))) {
                    try await site.store.read { (try? $0.value(SQL(composed: "SELECT \(endlessCount)"))) ?? 0 }
                }
            }
            let count = try await site.count("projects")
            #expect(count == 1)
        }
    }

    @Test func readsAfterAWriteAreNeverStopped() async throws {
        try await Site.with(over: .inProcess) { site in
            try await ReadTicket.$current.withValue(ticket(deadline: .zero)) {
                await #expect(throws: ReadStopped.timedOut(after: .zero)) { try await site.count("projects") }
                try await site.store.write { db, _ in try db.run("DELETE FROM rate_limits") }
                let count = try await site.count("projects")
                #expect(count == 1)
            }
        }
    }

    @Test func aHalfClosedClientGetsAQuickAnswer() async throws {
        try await Site.nearby {
            $0.readLimits.moment = .seconds(60)
        } body: { site in
            let connection = try #require(await site.begin(1, project).first)
            connection.finishSending()
            #expect(try await connection.reply()?.status == 200)
        }
    }

    @Test func aWriteIsFinishedAfterItsClientHasLeft() async throws {
        try await Site.with {
            $0.readLimits.moment = .zero
        } body: { site in
            let (connection, body) = (try site.server.connect(), #"{"slug":"later","preset":"site"}"#)
            let headers = [
                "Authorization": "Bearer \(site.owner.token ?? "")", "Content-Type": "application/json",
                "Content-Length": "\(body.count)", "Expect": "100-continue",
            ]
            try await connection.sendHead("POST", "\(api)/projects", headers)
            try #require(await connection.reply()?.status == 100)
            try await connection.send(body.utf8)
            connection.hangUp()
            try await waitUntil { try await site.count("projects WHERE slug = 'later'") == 1 }
        }
    }

    @Test func anExportHasNoDeadline() async throws {
        try await Site.nearby { site in
            _ = try await site.owner.publish("Gate")
            try await site.server.restarted {
                ($0.readLimits.moment, $0.readLimits.deadline) = (.zero, .zero)
            } body: { server in
                let export = try await server.stranger.get("\(project)/export?format=csv")
                #expect(export.text.contains("Gate"))
                #expect(try await server.stranger.get(project).outcome == "503 timed_out")
            }
        }
    }

    @Test func aStrangerHasTwoExportsAtOnceWhichEndWhenTheyLeave() async throws {
        try await Site.nearby { site in
            _ = try await site.owner.publish("Gate")
            try await site.finishJobs()
            try await site.makeEndless("photos")
            let export = "\(project)/export?format=geojson"
            var connections = try await site.begin(2, export)
            try await waitUntil { site.logged(200, for: "\(project)/export") == connections.count }

            let refusal = try await site.server.stranger.get(export)
            #expect(refusal.outcome == "503 overloaded" && refusal["Retry-After"] != nil)
            #expect(try await site.owner.get("\(export)&layer=areas").status == 200)

            connections.removeAll()
            try await waitUntil { site.services.requestMetrics.inFlightCount == 0 }
        }
    }

    private func ticket(moment: Duration = .seconds(60), deadline: Duration = .seconds(60)) -> ReadTicket {
        var limits = ReadLimits()
        (limits.moment, limits.deadline) = (moment, deadline)
        return ReadTicket(for: .init("ada", isVisitor: false, purpose: .viewing), topic: "", limits: limits) { false }
    }

    private func withEndlessComments(
        deadline: Duration = .seconds(600), _ body: (Site, _ path: String) async throws -> Void
    ) async throws {
        try await Site.nearby {
            $0.readLimits.deadline = deadline
        } body: { site in
            let report = try await site.owner.publish()
            _ = try await site.owner.comment("Still there", on: report)
            try await site.finishJobs()
            try await site.makeEndless("comments")
            try await body(site, "\(report.path)/comments")
        }
    }
}

private final class Counter: Sendable {
    private let count = Atomic(0)

    var value: Int { count.load(ordering: .relaxed) }

    func increment() { count.add(1, ordering: .relaxed) }
}

extension Site {
    /// Replaces a table with a view whose rows never come.
    fileprivate func makeEndless(_ table: String) async throws {
        try await store.write { db, _ in
            try db.run(SQL(composed: "ALTER TABLE \(table) RENAME TO real_\(table)"))
            try db.run(SQL(composed: "CREATE VIEW \(table) AS SELECT * FROM real_\(table) WHERE \(endlessCount) > 0"))
        }
    }

    /// Sends a stranger's GET on each of `count` new connections.
    fileprivate func begin(_ count: Int, _ path: String) async throws -> [RawConnection] {
        let connections = try (0..<count).map { _ in try server.connect() }
        for connection in connections { try await connection.sendHead("GET", path) }
        return connections
    }

    fileprivate func logged(_ status: Int, for path: String) -> Int {
        server.log.count { $0.contains("GET \(path) \(status) ") }
    }
}
