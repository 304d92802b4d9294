import Database
import TestServer
import Testing
import TrigpointAPI

struct LongStatusTests {
    /// Swaps two names, and merges “scheduled” into a status that means cleaned.
    private static let swap = """
        {"statuses":[{"name":"cleaned","replaces":["open"],"meaning":"open"},
        {"name":"open","replaces":["cleaned","scheduled"],"meaning":"cleaned"},{"name":"duplicate"},{"name":"rejected"}]}
        """

    @Test func reportsShowTheirNewStatusFromTheStart() async throws {
        try await Site.stepwise("litter") { site in
            try await site.owner.round(toMetres: 300)
            try await site.finishLongWrites()
            try await site.importReports(statuses: ["open", "cleaned", "scheduled", "rejected"])
            let before = try await site.owner.allReports()
            let names = ["open": "cleaned", "cleaned": "open", "scheduled": "open", "rejected": "rejected"]

            #expect(try await site.owner.call("PUT", "\(project)/statuses", Self.swap).status == 200)
            let first = try await site.owner.allReports()
            #expect(first.map(\.status) == before.map { names[$0.status] })
            #expect(zip(before, first).allSatisfy { $0.status != "scheduled" || $1.cleanedAt != nil })
            for done in [100, 190] {
                try await site.advanceLongWrite(toDo: done)
                #expect(try await site.owner.allReports() == first)
                #expect(try await site.owner.clusters("zoom=2").map(\.count) == [180])
                for question in ["reports?status=open", "clusters?zoom=2&open=true", "dashboard", "blackspots"] {
                    #expect(try await site.owner.get("\(project)/\(question)").outcome == "503 indexing", "\(question)")
                }
                #expect(try await site.owner.call("PATCH", before[0].path, #"{"title":"New"}"#).status == 503)
                #expect(try await site.owner.call("PUT", "\(project)/statuses", Self.swap).status == 503)
                try await site.expectNoFaults()
            }

            try await site.finishLongWrites()
            #expect(try await site.owner.allReports() == first)
            #expect(try await site.owner.allReports("status=open").count == 100)
            #expect(try await site.mapCells() == site.mapCells(afterRebuilding: true))
        }
    }

    @Test func reportsCanBeFilteredEditedAndDeletedWhileAStatusIsRenamed() async throws {
        try await Site.stepwise("litter") { site in
            try await site.importReports(statuses: ["open", "cleaned", "scheduled", "rejected"])
            let renaming = """
                {"statuses":[{"name":"new","replaces":["open","scheduled"],"meaning":"open"},
                {"name":"cleaned"},{"name":"duplicate"},{"name":"rejected"}]}
                """
            #expect(try await site.owner.call("PUT", "\(project)/statuses", renaming).status == 200)
            try await site.advanceLongWrite(toDo: 70)
            let renamed = try await site.owner.allReports("status=new")
            #expect(renamed.map(\.status) == Array(repeating: "new", count: 100))
            #expect(try await site.owner.allReports("status=open") == [])
            #expect(try await site.server.stranger.clusters("zoom=2&open=true").map(\.count) == [100])

            // The edits move reports from ahead of the cursor to behind it.
            for report in renamed.prefix(20) {
                let edit = #"{"latitude":52.2,"longitude":4.7,"version":\#(report.version)}"#
                let edited: Report = try await site.owner.call("PATCH", report.path, edit).decoded()
                #expect((edited.status, edited.version) == ("new", report.version + 1))
            }
            for report in renamed.suffix(10) { try await site.owner.moveToBin(report) }
            let meanwhile = try await site.owner.allReports("open=true")
            #expect(meanwhile.count == 90)
            try await site.expectNoFaults()

            try await site.finishLongWrites()
            #expect(try await site.owner.allReports("open=true") == meanwhile)
            #expect(try await site.count("reports WHERE status = 'new'") == 100)
            #expect(try await site.mapCells() == site.mapCells(afterRebuilding: true))
        }
    }

    @Test func anUploadAnErasureAndARoundingCanComeInTheMiddle() async throws {
        try await Site.stepwise("litter") { site in
            try await site.importReports(statuses: ["open", "cleaned"])
            let binned = try await site.owner.allReports("status=open")[0]
            try await site.owner.moveToBin(binned)
            try await site.owner.call("PUT", "\(project)/statuses", Self.swap)
            try await site.advanceLongWrite(toDo: 70)

            let new = try await site.owner.publish(at: 52.5, 5)
            #expect(try await site.owner.emptyBin() == [1, 0])
            try await site.owner.round(toMetres: 300)
            try await site.advanceLongWrite(toDo: 100)
            try await site.finishLongWrites()

            #expect(try await [new.status, site.owner.refetch(new).status] == ["cleaned", "cleaned"])
            let statuses = try await site.owner.allReports().map(\.status)
            #expect([statuses.count { $0 == "cleaned" }, statuses.count { $0 == "open" }] == [100, 100])
            #expect(try await site.mapCells() == site.mapCells(afterRebuilding: true))
        }
    }
}
