import TestServer
import Testing
import TrigpointAPI

struct AreaAndPathTests {
    private let parcels = """
        {"type": "FeatureCollection", "features": [
          {"type": "Feature", "properties": {"crop": "Grass"},
           "geometry": {"type": "Polygon", "coordinates": [[[179.9, -17], [-179.9, -17], [-179.9, -16.9]]]}},
          {"type": "Feature", "properties": {"NAME": "Long\\nfield"},
           "geometry": {"type": "Polygon", "coordinates": [[[4, 52], [4.1, 52], [4.1, 52.1]]]}},
          {"type": "Feature", "geometry": {"type": "Point", "coordinates": [4, 52]}}]}
        """

    @Test func areasAreImportedOnceAndFoundByBoxAndWord() async throws {
        try await Site.with { site in
            let refusal = try await site.owner.postImport(parcels, as: "area", "name_property=nmae").problem
            #expect(refusal?.detail == "No area has the property “nmae”. The file has: “NAME”, “crop”.")
            #expect(
                try await site.owner.postImport(String(parcels.dropLast(30)), as: "area").outcome
                    == "422 invalid_field file")
            for known in [0, 2] {
                let outcome: ImportOutcome = try await site.owner.postImport(parcels, as: "area").decoded()
                #expect([outcome.added, outcome.known, outcome.ignored] == [2 - known, known, 1])
            }
            let expectations = [
                "": ["Area 1", "Long field"], "bbox=-179.95,-18,-170,-16": ["Area 1"],
                "bbox=170,-18,5,53": ["Area 1", "Long field"],
                "bbox=0,-18,10,-16": [], "q=GRASS": ["Area 1"], "limit=1": ["Area 1"],
            ]
            for (query, names) in expectations { #expect(try await site.owner.areas(query) == names, "\(query)") }
            let farmer = try await site.addMember(.contributor)
            #expect(try await farmer.areas("q=grass") == [])
            #expect(try await !farmer.get("\(project)/areas").text.contains("Grass"))
            let bowTie = [parcelPoint(0, 0), parcelPoint(50, 50), parcelPoint(50, 0), parcelPoint(0, 50)]
            #expect(try await site.owner.addArea(corners: bowTie).problem?.detail == "geometry must not cross itself.")
        }
    }

    @Test func aPathIsMeasuredAndComparedWithTheParcelThatItFollows() async throws {
        try await Site.with { site in
            _ = try await [site.owner.addArea("Estate", corners: square(900)), site.owner.addArea("Meadow")]
            let id = WalkedPath.ID()
            #expect(
                try await [
                    site.owner.addPath(id, corners: square(90)).status,
                    site.owner.addPath(id, corners: square(90)).status,
                ] == [201, 200])
            #expect(try await site.owner.addPath(id).outcome == "409 id_reused")
            let page = try await site.owner.browser.get("/projects/fields/paths/\(id)").text
            for text in ["0.810 ha", "Meadow", "0.190 ha less than the parcel (19.0%)", "270 m"] {
                #expect(page.contains(text), "\(text)")
            }

            let line: WalkedPath = try await site.owner.addPath(corners: [
                parcelPoint(0, 0), parcelPoint(9, 0), parcelPoint(50, 0),
            ])
            .decoded()
            #expect(line.areaM2 == nil && line.flaw == "straight_line")
            #expect(try await site.owner.addPath(corners: []).outcome == "422 invalid_field points")
        }
    }
}
