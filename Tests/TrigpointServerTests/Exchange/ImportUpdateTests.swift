import Foundation
import TestServer
import Testing
import TrigpointAPI

@testable import TrigpointServices
@testable import TrigpointStore

/// Running a file again, and undoing a run.
struct ImportUpdateTests {
    private static let file = """
        id,title,date,status,lat,lon,caller
        1,Sofa,2025-05-01,open,52.1,5.1,Ada
        2,Tyres,2025-05-02,open,52.2,5.2,Bo
        3,Paint,2025-05-03,open,52.3,5.3,Cy
        """

    private func counts(_ outcome: ReportImport) -> [Int] { [outcome.added, outcome.changed, outcome.known] }

    private func undo(_ outcome: ReportImport, in site: Site) async throws -> ImportRun {
        let path = "\(project)/import-runs/\(try #require(outcome.run))"
        #expect(try await site.owner.call("POST", "\(path)/undo").status == 202)
        try await site.finishJobs()
        return try await site.owner.get(path).decoded()
    }

    @Test func changedRowsUpdateTheirReportsAndLeaveEditsAlone() async throws {
        try await Site.litter { site in
            try await site.owner.import(Self.file, ImportOptions(publish: true))
            let (paint, tyres, sofa) = try await (
                site.owner.reports()[0], site.owner.reports()[1], site.owner.reports()[2]
            )
            _ = try await site.owner.set(status: "cleaned", of: sofa)
            try await site.owner.moveToBin(paint)
            _ = try await site.owner.emptyBin()

            let edited =
                Self.file.replacing("Sofa", with: "Red sofa").replacing("open,52.2,5.2", with: "fixed,52.25,5.2")
                .replacing("Paint", with: "Paint tins") + "\n4,Fridge,2025-05-04,open,52.4,5.4,Di"
            let check = try await site.owner.import(edited, ImportOptions(isDryRun: true))
            #expect(
                counts(check) == [1, 2, 1]
                    && check.changes == ["Line 2: title", "Line 3: position, status, field status"])
            #expect(try await site.owner.refetch(sofa).title == "Sofa")
            #expect(counts(try await site.owner.import(edited)) == [1, 2, 1])
            #expect(
                try await site.owner.reports().map { "\($0.title) \($0.status)" } == [
                    "Fridge open", "Tyres cleaned", "Red sofa cleaned",
                ])
            #expect(try await site.owner.reports("bbox=5.1,52.24,5.3,52.26").map(\.id) == [tyres.id])
            #expect(try await site.owner.clusters("status=cleaned").map(\.count).reduce(0, +) == 2)
            // New text waits for a reviewer again.
            #expect(try await site.server.stranger.reports().map(\.title) == ["", "Tyres", ""])
            #expect(counts(try await site.owner.import(edited)) == [0, 0, 4])
        }
    }

    @Test(arguments: [true, false]) func aChangedMappingUpdatesWithOrWithoutIDs(hasIDs: Bool) async throws {
        let file = Self.file.replacing("id,", with: hasIDs ? "id," : "rank,")
        try await Site.litter { site in
            try await site.owner.import(
                file, ImportOptions(columns: ["date": "field.date", "lat": "longitude", "lon": "latitude"]))
            let options = ImportOptions(columns: ["caller": "ignore"])
            #expect(counts(try await site.owner.import(file, options)) == [0, 3, 0])
            let report = try #require(await site.owner.reports("to=2025-05-01").first)
            #expect(
                report.isUndated == nil && report.position?.latitude == 52.1
                    && report.fields.keys.sorted() == [hasIDs ? "id" : "rank"])
            #expect(
                counts(try await site.owner.import(file + "\n4,Fridge,2025-05-04,open,52.4,5.4,Di", options)) == [
                    1, 0, 3,
                ])
        }
    }

    @Test func theSameIDsInAnotherFileOverwriteNothing() async throws {
        try await Site.litter { site in
            try await site.owner.import(Self.file)
            let district = "id,title,date,lat,lon\n1,Bags,2025-05-01,48.1,2.1\n2,Glass,2025-06-02,48.2,2.2"
            let outcome = try await site.owner.import(district)
            #expect(
                counts(outcome) == [2, 0, 0] && outcome.warnings.first?.contains("used for something else") == true)
            let nextSurvey = Self.file.replacing("2025-05", with: "2025-07")
            #expect(counts(try await site.owner.import(nextSurvey, ImportOptions(isDryRun: true))) == [3, 0, 0])
            #expect(counts(try await site.owner.import(district.replacing("Glass", with: "Bottles"))) == [0, 1, 1])
            #expect(counts(try await site.owner.import(nextSurvey, ImportOptions(sameIDs: "update"))) == [0, 3, 0])
            #expect(
                try await site.owner.reports().map(\.title).sorted() == ["Bags", "Bottles", "Paint", "Sofa", "Tyres"])
        }
    }

    @Test func aSheetThatIsNumberedAgainOrGainsAColumnDoublesNothing() async throws {
        try await Site.litter { site in
            try await site.owner.import(Self.file)
            let renumbered = Self.file.replacing("2,Tyres,2025-05-02,open,52.2,5.2,Bo\n3,", with: "2,")
            #expect(counts(try await site.owner.import(renumbered)) == [0, 1, 1])
            #expect(counts(try await site.owner.import(renumbered + "\n3,Bike,2025-06-01,open,53,6,Di")) == [1, 0, 2])
            #expect(try await site.owner.reports().map(\.title) == ["Bike", "Paint", "Tyres", "Sofa"])

            try await site.owner.import("date,lat,lon,what\n2024-01-01,1,2,Bags\n2024-01-02,1,2,Cans")
            #expect(
                counts(
                    try await site.owner.import(
                        "date,lat,lon,what,ward\n2024-01-01,1,2,Bags,North\n2024-01-02,1,2,Oil,North")) == [1, 1, 0])
        }
    }

    @Test(arguments: ["csv", "xlsx", "geojson"]) func theProjectsOwnExportAddsNothing(format: String) async throws {
        try await Site.litter { site in
            try await site.owner.import(Self.file)
            try await site.owner.submit()
            let outcome = try await site.owner.import(site.owner.get("\(project)/export?format=\(format)").body)
            #expect(counts(outcome) == [0, 0, 4] && outcome.badRowCount == 0 && outcome.run == nil)
        }
    }

    @Test func anImportCanBeUndoneAndRunAgain() async throws {
        try await Site.litter { site in
            let first = try await site.owner.import(Self.file)
            let before = try await site.owner.reports()
            let second = try await site.owner.import(
                Self.file.replacing("Sofa", with: "Couch").replacing("Ada", with: "") + "\n4,Fridge,,,52.4,5.4,")
            _ = try await site.owner.set(status: "cleaned", of: before[2])
            #expect(try await undo(second, in: site).state == .undone)
            let after = try await site.owner.reports()
            #expect(
                after.map(\.title) == before.map(\.title) && after.map(\.fields) == before.map(\.fields)
                    && after[2].status == "cleaned")

            #expect(try await undo(first, in: site).kept == 1)
            #expect(try await site.owner.reports().map(\.title) == ["Sofa"])
            #expect(try await site.owner.clusters().map(\.count) == [1])
            #expect(try await site.owner.emptyBin().first == 3)
            #expect(counts(try await site.owner.import(Self.file)) == [2, 0, 1])
            #expect(counts(try await site.owner.import(Self.file)) == [0, 0, 3])
        }
    }

    @Test(arguments: ["Ticket", "Rank"]) func whatTheFirstReleaseImportedIsRecognised(heading: String) async throws {
        let file =
            "\(heading),Created Date,Latitude,Longitude\n1,2024-03-14 09:20,47.1,-122.1\n2,2024-03-15 09:20,47.2,-122.2"
        try await Site.litter { site in
            // The first release kept both columns as fields, and the migration records no hashes.
            try await site.owner.import(
                file,
                ImportOptions(columns: [heading: "field.\(heading.lowercased())", "Created Date": "field.created_date"])
            )
            try await site.store.write { db, _ in
                try db.run("UPDATE import_runs SET user_id = NULL")
                try db.run(
                    "UPDATE imported_rows SET content = NULL, origin = NULL, reference = NULL, fingerprint = NULL")
            }
            #expect(counts(try await site.owner.import(file)) == [0, 2, 0])
            #expect(try await site.owner.reports("from=2024-03-15&to=2024-03-15").map(\.position?.latitude) == [47.2])
        }
    }
}
