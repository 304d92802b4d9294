import Foundation
import TestServer
import Testing
import TrigpointAPI

struct PlaceTests {
    private func names(_ query: String, in site: Site) async throws -> [String] {
        try await site.server.stranger.get("\(project)/places?\(query)").decoded(as: FeatureCollection<Place>.self)
            .features.map(\.name)
    }

    @Test func placesAreFoundByNearnessAndNameAndFormAlbums() async throws {
        try await Site.nearby { site in
            let ada = try await site.join("ada")
            let cafe = try await ada.addPlace("Café Noord", at: -17, 179.999)
            #expect(try await ada.addPlace("cafe noord", at: -17, 179.9995).id == cafe.id)
            _ = try await (ada.addPlace("Bay", at: -17, -179.99), ada.addPlace("Abbey", at: 52, 5))
            #expect(try await names("latitude=-17&longitude=-179.999", in: site) == ["Café Noord", "Bay", "Abbey"])
            #expect(try await names("", in: site) == ["Abbey", "Bay", "Café Noord"])
            #expect(try await names("q=NOORD+cafe", in: site) == ["Café Noord"])

            let first = try await ada.submit(ReportDraft(title: "First", place: cafe.id))
            let second = try await ada.publish("Second", at: -17, 179.9) { $0.place = cafe.id }
            #expect(first.position == cafe.position)
            #expect(try await ada.publish { $0.place = Place.ID() }.place == nil)
            #expect(try await ada.feed().features.first { $0.id == second.id }?.album?.map(\.reportID) == [first.id])
            #expect(try await ada.feed("place=\(cafe.id)").features.map(\.title) == ["Second", "First"])

            try await site.owner.call("DELETE", "\(project)/places/\(cafe.id)")
            #expect(try await ada.refetch(first).place == nil)
        }
    }

    @Test func anImportCanBeRepeatedAndNamesTheLinesAtFault() async throws {
        try await Site.nearby { site in
            func send(_ file: String) async throws -> TestClient.Reply {
                try await site.owner.send("POST", "\(project)/place-import", body: Data(file.utf8))
            }
            let csv = "\u{FEFF}Our places\n\nName;Lat;Lng;Address;Rating\nMill;52,1;4,5;Dijk 1\nPond;52,2;4,6;\n"
            let first: ImportOutcome = try await send(csv).decoded()
            #expect(first.added == 2 && first.unreadColumns == ["Rating"])
            let point = #"{"type":"Feature","geometry":{"type":"Point","coordinates":[4.5,52.1]},"properties":"#
            let outcome: ImportOutcome = try await send(
                #"{"type":"FeatureCollection","features":[\#(point){"name":"Mill"}},\#(point){"Name":"Inn"}},\#(point){}}]}"#
            ).decoded()
            #expect((outcome.added, outcome.known, outcome.ignored) == (1, 1, 1))
            #expect(
                try await send("name,lat,lon\nA,1,2\nB,95,2\n").problem?.detail.contains("Line 3: latitude") == true)
            #expect(try await names("", in: site) == ["Inn", "Mill", "Pond"])
            #expect(try await names("q=dijk", in: site) == ["Mill"])
        }
    }

    @Test func townsAreFoundByNameAndByPosition() async throws {
        try await TestServer.with { server in
            for (query, names) in [
                ("q=ZURI", ["Zürich"]), ("q=ri", ["Zürich", "Arica"]), ("latitude=-17&longitude=-179", ["Suva"]),
            ] {
                let towns: FeatureCollection<TownFeature> = try await server.stranger.get("\(api)/towns?\(query)")
                    .decoded()
                #expect(towns.features.map(\.properties.name) == names)
            }
        }
    }
}
