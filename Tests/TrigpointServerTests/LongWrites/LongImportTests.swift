import Database
import Foundation
import TestServer
import Testing
import TrigpointAPI

@testable import TrigpointOperations
@testable import TrigpointServices
@testable import TrigpointStore

struct LongImportTests {
    @Test func placesAreAddedOnceEvenIfTheFileIsSentAgainMeanwhile() async throws {
        try await Site.stepwise("nearby") { site in
            // The mills are 55 m apart, so every second one is a duplicate.
            let file = "name,lat,lon\n" + (0..<120).map { "Mill,\(52 + Double($0) / 2000),4" }.joined(separator: "\n")
            func send() async throws -> [Int] {
                let outcome: ImportOutcome = try await site.owner.send(
                    "POST", "\(project)/place-import", body: Data(file.utf8)
                ).decoded()
                return [outcome.added, outcome.known]
            }
            #expect(try await send() == [60, 60])
            #expect(try await site.count("places") == 20)
            #expect(try await send() == [40, 80])
            try await site.finishLongWrites()
            #expect(try await [site.count("places"), site.count("long_write_parts")] == [60, 0])
        }
    }

    @Test func anArchiveIsCopiedBetweenOtherWrites() async throws {
        try await withArchive { archive, reports, new, admin in
            let owner = new.owner
            async let outcome: RestoredProject = admin.send("POST", "\(api)/archives?slug=moved", body: archive)
                .decoded()
            var (uploads, seen) = (0, [Report]())
            while seen.isEmpty, uploads < 100 {
                try await owner.publish()
                uploads += 1
                let reply = try await admin.get("\(api)/projects/moved/reports?limit=1000")
                if reply.status != 404 { seen = try reply.decoded(as: FeatureCollection<Report>.self).features }
            }
            #expect(try await outcome.reports == 202)
            #expect(seen.isEmpty || seen.count == 202)
            let moved: FeatureCollection<Report> = try await admin.get("\(api)/projects/moved/reports?limit=1000")
                .decoded()
            #expect(moved.features.map(\.id) == reports.map(\.id))
            #expect(moved.features.map(\.duplicateOf) == reports.map(\.duplicateOf))
            #expect(try await admin.get("\(api)/projects/moved/reports?q=gate").text.contains("Gate"))
            #expect(try await owner.allReports().count == uploads)
            try await new.expectNoFaults()
            #expect(try await new.mapCells() == new.mapCells(afterRebuilding: true))
        }
    }

    @Test func anArchiveThatFailsLateLeavesNothingAndCanBeSentAgain() async throws {
        try await withArchive { archive, reports, new, admin in
            // Photos are copied after the reports, and their ids are unique on a server.
            let (own, taken) = (try await new.owner.publish(), reports[0].photos[0].id)
            try await new.store.write { db, _ in
                try db.run("DELETE FROM whereabouts")
                try db.run("UPDATE photos SET id = \(taken)")
            }
            #expect(try await admin.send("POST", "\(api)/archives?slug=moved", body: archive).status == 422)
            #expect(try await [new.count("projects"), new.count("reports"), new.count("long_writes")] == [1, 1, 0])
            #expect(try await admin.items(User.self, at: "\(api)/users").map(\.name) == ["admin", "owner"])
            try await new.expectNoFaults()

            try await new.owner.moveToBin(own)
            try await new.owner.emptyBin()
            let outcome: RestoredProject = try await admin.send("POST", "\(api)/archives?slug=moved", body: archive)
                .decoded()
            #expect((outcome.reports, outcome.newcomers) == (202, ["owner-2"]))
        }
    }

    @Test func theRowsOfAnArchiveGoWhenItsServerHasDied() async throws {
        try await Site.litter { site in
            try await site.owner.publish()
            try await site.store.write { db, now in
                let key = try #require(try db.value("SELECT key FROM projects", as: Int64.self))
                _ = try ArrivingProject(key: .init(key), rowCount: 1000, by: nil, db, at: now)
            }
            #expect(try await site.owner.get(project).status == 404)
            #expect(try await site.owner.call("POST", "\(project)/restore").status == 404)
            site.server.advanceClock(by: ArrivingProject.lease)
            try await waitUntil { try await site.count("projects") == 0 }
            #expect(try await site.count("reports") == 0)
        }
    }

    /// Calls `body` with the archive of a project of 202 reports, those reports, another server and its admin.
    private func withArchive(_ body: (Data, [Report], Site, TestClient) async throws -> Void) async throws {
        try await Site.litter { old in
            try await old.importReports(statuses: ["open", "cleaned"])
            let (duplicate, kept) = try await (old.joinAnonymously().publish(), old.owner.publish())
            try await old.owner.call("POST", "\(kept.path)/duplicates", #"{"reports":["\#(duplicate.id)"]}"#)
            let archive = try await old.owner.get("\(project)/export?format=archive").body
            try await Site.with(preset: "litter") {
                $0.longWritePace.batch = .zero
            } body: { new in
                try await body(archive, old.owner.allReports(), new, new.server.addUser("admin", isAdmin: true))
            }
        }
    }
}
