import Database
import TestServer
import Testing
import TrigpointAPI

@testable import TrigpointServices
@testable import TrigpointStore

struct ChangeLogTests {
    private func changes(_ site: Site, in box: String = "4,52,5,53", after cursor: String = "") async throws
        -> MapChanges
    {
        try await site.server.stranger.get("\(project)/changes?bbox=\(box)&cursor=\(cursor)").decoded()
    }

    @Test func aTamperedCursorRestartsTheSync() async throws {
        try await Site.litter { site in
            let report = try await site.owner.publish()
            try await site.owner.call("PATCH", report.path, #"{"latitude":10,"longitude":10}"#)
            var parts = try await changes(site).cursor.split(separator: "_")
            parts[1] = "0"
            let replayed = try await changes(site, after: parts.joined(separator: "_"))
            #expect(replayed.startsAfresh && replayed.gone == [])
        }
    }

    @Test func anErasedReportIsGoneFromEveryBoxAlike() async throws {
        try await Site.litter { site in
            let report = try await site.owner.publish()
            let (here, elsewhere) = try await (changes(site), changes(site, in: "20,20,21,21"))
            try await site.owner.moveToBin(report)
            try await site.owner.emptyBin()
            #expect(try await changes(site, after: here.cursor).gone == [report.id])
            #expect(try await changes(site, in: "20,20,21,21", after: elsewhere.cursor).gone == [report.id])
        }
    }

    @Test func changesArePrunedAfterThirtyDaysAndOnlyStaleCursorsRestart() async throws {
        try await Site.litter { site in
            let (behind, now) = (try await changes(site), site.store.clock())
            try await site.owner.publish("Old")
            let current = try await changes(site)
            try await site.store.pruneMapChanges(at: now)
            try await site.owner.publish("New")
            try await site.store.pruneMapChanges(at: now + .days(29))
            #expect(try await site.count("map_changes") == 2)

            try await site.store.pruneMapChanges(at: now + .days(31))
            #expect(try await site.count("map_changes") == 1)
            let (afresh, onward) = try await (changes(site, after: behind.cursor), changes(site, after: current.cursor))
            #expect(afresh.startsAfresh && afresh.reports.count == 2)
            #expect(!onward.startsAfresh && onward.reports.count == 1)
        }
    }
}
