import Cryptography
import Database
import Foundation
import SystemSupport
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
                for table: SQL in ["whereabouts", "photos_to_recognise"] { try db.run("DELETE FROM \(table)") }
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

    @Test(arguments: [50, 210, 400]) func anArchiveGoesOnAfterARestart(stoppingAtRow row: Int) async throws {
        try await withArchive { archive, reports, new, admin in
            let request = Task { try await admin.send("POST", "\(api)/archives?slug=moved", body: archive) }
            let hasReached: SQL = """
                projects WHERE slug = 'moved'
                AND (deleted_at IS NULL OR EXISTS (SELECT 1 FROM long_writes WHERE done >= \(row)))
                """
            while try await new.count(hasReached) == 0 {}
            request.cancel()
            _ = await request.result
            // A server can also be killed between storing a file and writing its row.
            let kept = new.store.folder.arrivingArchives
            for id in try FileSystem.names(in: kept) {
                for hash in try FileSystem.names(in: "\(kept)/\(id)").compactMap({ SHA256Digest($0) }) {
                    try await new.store.files.put("\(kept)/\(id)/\(hash)", as: .original(hash))
                }
            }

            try await new.server.restarted { server in
                let new = Site(server: server, owner: new.owner)
                try await waitUntil { try await new.count("long_writes") == 0 && FileSystem.names(in: kept).isEmpty }
                let moved: FeatureCollection<Report> = try await server.stranger.get(
                    "\(api)/projects/moved/reports?limit=1000"
                ).decoded()
                #expect(moved.features.map(\.id) == reports.map(\.id))
                #expect(moved.features.map(\.duplicateOf) == reports.map(\.duplicateOf))
                #expect(moved.features.map(\.photos.count) == reports.map(\.photos.count))
                try await new.expectNoFaults()
                #expect(try await new.mapCells() == new.mapCells(afterRebuilding: true))
            }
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
            // In process, so that cancelling a request stops its work.
            try await Site.with(over: .inProcess, preset: "litter") {
                $0.longWritePace.batch = .zero
            } body: { new in
                try await body(archive, old.owner.allReports(), new, new.server.addUser("admin", isAdmin: true))
            }
        }
    }
}
