import Database
import TestServer
import Testing
import TrigpointAPI
import TrigpointCommon

@testable import TrigpointOperations
@testable import TrigpointServices
@testable import TrigpointStore

struct LongRoundingTests {
    private static let box = "bbox=4.7,52.2,5,52.5"
    /// The questions whose answers depend on the stored public positions.
    private static let questions = [
        "reports?q=amsterdam", "changes?\(box)",
        "similar?latitude=52.3&longitude=4.8", "feed?latitude=52.3&longitude=4.8", "places?latitude=52.3&longitude=4.8",
        "export?format=geojson&\(box)",
    ]

    @Test func strangersLearnNoFinerPositionWhileTheRoundingChanges() async throws {
        try await Site.stepwise("nearby") { site in
            try await site.owner.round(toMetres: nil)
            try await site.finishLongWrites()
            try await site.importReports(statuses: ["published"])
            let place = try await site.join("ada").addPlace("Home", at: 52.3012, 4.8034)
            let stranger = site.server.stranger

            try await site.owner.round(toMetres: 1000)
            let shown: Place = try await stranger.get("\(project)/places/\(place.id)").decoded()
            #expect(shown.position == place.position?.rounded(toMetres: 1000))
            func answers() async throws -> [[Double]] {
                let listed = try await stranger.allReports("bbox=4.8,52.3,4.815,52.32").compactMap(\.position)
                let markers = try await stranger.clusters("zoom=18&bbox=4.8,52.3,4.815,52.32")
                return listed.map { [$0.latitude, $0.longitude] }
                    + markers.map { $0.bbox + [Double($0.count)] }.sorted { $0.lexicographicallyPrecedes($1) }
            }
            let first = try await answers()
            #expect(first.count > 10)
            for done in [0, 100] {
                try await site.advanceLongWrite(toDo: done)
                #expect(try await answers() == first)
                for question in Self.questions {
                    #expect(try await stranger.get("\(project)/\(question)").outcome == "503 indexing", "\(question)")
                }
                let (exact, rounded) = try await (site.owner.allReports(), stranger.allReports())
                #expect(rounded.map(\.position) == exact.map { $0.position?.rounded(toMetres: 1000) })
                #expect(rounded.compactMap(\.town) == [])
                #expect(try await site.owner.clusters("zoom=2").map(\.count) == [180])
                try await site.expectNoFaults()
            }
            let change = try #require(await site.owner.runningChanges().first)
            #expect((change.kind, change.project, change.done, change.total) == (.roundPositions, "fields", 128, 180))
            #expect(try await site.addMember(.reviewer).runningChanges() == [])
            #expect(try await site.owner.get(project).decoded(as: Project.self).isChanging == true)
            #expect(try await site.owner.browser.get("/running-changes").text.contains("128 of 180"))
            #expect(try await site.owner.get("\(project)/export?format=archive").outcome == "503 indexing")

            try await site.finishLongWrites()
            for question in Self.questions {
                #expect(try await stranger.get("\(project)/\(question)").status == 200, "\(question)")
            }
            #expect(try await answers() == first)
            #expect(try await stranger.allReports().compactMap(\.town).count == 180)
            #expect(try await site.owner.get(project).decoded(as: Project.self).isChanging == nil)
        }
    }

    @Test func aStrangersExportBreaksOffWhenTheRoundingChanges() async throws {
        try await Site.with(preset: "nearby") { site in
            try await site.owner.round(toMetres: nil)
            try await site.importReports(statuses: ["published"])
            let scope = try await site.store.read { db in
                let access = try db.projects.find("fields", for: Caller(address: "", origin: ""))
                return try ExportScope(ExportChoice(), in: access, db)
            }
            var count = 0
            await #expect(throws: Problem.self) {
                try await site.store.forEachReport(in: scope) { _ in
                    count += 1
                    if count == 1 { try await site.owner.round(toMetres: 1000) }
                }
            }
            #expect(count == 20)
        }
    }

    @Test func uploadsEditsASecondChangeAndARestartAllComeOutRight() async throws {
        try await Site.stepwise("nearby") { site in
            try await site.importReports(statuses: ["published"])
            try await site.owner.round(toMetres: 50)
            try await site.advanceLongWrite(toDo: 100)
            try await site.owner.round(toMetres: 2000)
            try await site.advanceLongWrite(toDo: 100)
            #expect(try await site.owner.runningChanges().count == 1)

            // Some of these are behind the cursor and some ahead of it, before and after they move.
            let reports = try await site.owner.allReports().filter { $0.position != nil }
            for (index, report) in reports.prefix(12).enumerated() {
                let (latitude, longitude) = index % 2 == 0 ? (52.2, 4.7) : (52.5, 5.0)
                let edit = #"{"latitude":\#(latitude),"longitude":\#(longitude)}"#
                #expect(try await site.owner.call("PATCH", report.path, edit).status == 200)
            }
            for report in reports.suffix(6) { try await site.owner.moveToBin(report) }
            try await site.owner.publish(at: 52.2, 4.7)
            try await site.owner.publish(at: 52.5, 5.0)

            try await site.server.restarted {
                $0.longWritePace = .init()
            } body: { server in
                let site = Site(server: server, owner: site.owner)
                try await waitUntil { try await site.count("long_writes") == 0 }
                try await site.expectNoFaults()
                let positions: [[Coordinate?]] = try await site.store.read { db in
                    try db.rows("SELECT latitude, longitude, public_latitude, public_longitude FROM reports") {
                        try [$0.nextPosition(), $0.nextPosition()]
                    }
                }
                #expect(positions.map { $0[1] } == positions.map { $0[0]?.rounded(toMetres: 2000) })
                #expect(try await server.stranger.clusters("zoom=2").map(\.count) == [176])
                #expect(try await server.stranger.feed("latitude=52.3&longitude=4.8&limit=1000").features.count == 196)
                #expect(try await site.mapCells() == site.mapCells(afterRebuilding: true))
            }
        }
    }
}
