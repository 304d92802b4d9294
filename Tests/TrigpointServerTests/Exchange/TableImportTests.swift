import Foundation
import TestServer
import Testing
import TrigpointAPI

/// Tasks, places and members from tables.
struct TableImportTests {
    private func counts(_ file: String, as kind: String, _ query: String = "", in site: Site) async throws -> [Int] {
        let outcome: ImportOutcome = try await site.owner.postImport(file, as: kind, query).decoded()
        return [outcome.added, outcome.changed, outcome.known]
    }

    @Test(arguments: ["Ref", "Note"]) func aChangedRowUpdatesItsTask(firstHeading: String) async throws {
        let file = "\(firstHeading);Aufgabe;Zuständig;Frist bis\nA;Mown;owner;30/06/2027\nB;Hedge;owner;03/04/2027"
        try await Site.with(over: .inProcess) { site in
            #expect(try await counts(file, as: "task", in: site) == [2, 0, 0])
            let task = try #require(await site.owner.tasks().first)
            try await site.owner.call("PATCH", "\(project)/tasks/\(task.id)", #"{"instructions":"From the gate"}"#)
            let extended = file.replacing("30/06", with: "31/07")
            #expect(try await counts(extended, as: "task", "dry_run=true", in: site) == [0, 1, 1])
            #expect(try await site.owner.tasks().map(\.due?.description) == ["2027-06-30", "2027-04-03"])
            #expect(try await counts(extended, as: "task", in: site) == [0, 1, 1])
            #expect(
                try await site.owner.tasks().map { "\($0.due?.month ?? 0) \($0.instructions)" } == [
                    "7 From the gate", "4 ",
                ])

            _ = try await site.owner.step("withdraw", on: task)
            #expect(try await counts(extended, as: "task", in: site) == [0, 0, 2])
            // With no id, the same name with a new date is next season's task.
            #expect(try await counts(file, as: "task", in: site) == (firstHeading == "Ref" ? [0, 0, 2] : [1, 0, 1]))
        }
    }

    @Test func tasksWithOneNameKeepTheirOrderAndAMovedOneIsNamed() async throws {
        try await Site.with(over: .inProcess) { site in
            let cuts = "name,assignee,due\nMown,owner,2027-06-30\nMown,owner,2027-09-30"
            _ = try await counts(cuts, as: "task", in: site)
            let ids = try await site.owner.tasks().map(\.id)
            #expect(try await counts(cuts.replacing("-30", with: "-15"), as: "task", in: site) == [0, 2, 0])
            #expect(
                try await site.owner.tasks().map { "\($0.id) \($0.due?.month ?? 0)" } == ["\(ids[0]) 6", "\(ids[1]) 9"])

            let gate = "id,name,assignee,lat,lon\nT1,Gate,owner,52.1,5.1"
            _ = try await counts(gate, as: "task", in: site)
            let moved: ImportOutcome = try await site.owner.postImport(gate.replacing("52.1", with: "52.2"), as: "task")
                .decoded()
            #expect(moved.added == 1 && moved.warnings?.first?.hasPrefix("Line 2: this is a new task") == true)
        }
    }

    @Test func nextYearsParcelsUpdateThoseWithTheSameNameAndShape() async throws {
        try await Site.with(over: .inProcess) { site in
            let parcel =
                #"{"type":"Feature","properties":{"name":"A","year":2026},"geometry":{"type":"Polygon","coordinates":[[[4,52],[4.01,52],[4,52.01]]]}}"#
            let next = parcel.replacing("2026", with: "2027")
            for (file, expected) in [(parcel, [1, 0, 0]), (next, [0, 1, 0]), (next, [0, 0, 1])] {
                let found = try await counts(file, as: "area", in: site)
                #expect(found == expected)
            }
            let redrawn: ImportOutcome = try await site.owner.postImport(
                next.replacing("4.01", with: "4.02"), as: "area"
            ).decoded()
            #expect(redrawn.added == 1 && redrawn.warnings?.first?.contains("“A”") == true)
        }
    }

    @Test func aTableOfTasksIsAskedAboutWhatIsUnclear() async throws {
        try await Site.with(over: .inProcess) { site in
            let file = "name,assignee,By\nGate,owner,03/04/2027"
            let refusal = try await site.owner.postImport(file, as: "task")
            #expect(refusal.outcome == "422 invalid_field columns")
            #expect(
                try await site.owner.postImport(file, as: "task", "column.due=By").outcome
                    == "422 invalid_field date_order")
            #expect(try await counts(file, as: "task", "column.due=By&date_order=mdy", in: site) == [1, 0, 0])
            #expect(try await site.owner.tasks().map(\.due?.month) == [3])
            #expect(
                try await counts("name,assignee,By\nWall,owner,03/04/2027", as: "task", "column.due=-", in: site) == [
                    1, 0, 0,
                ])
        }
    }

    @Test func placesHavePositionsAsReportsDo() async throws {
        try await Site.with(over: .inProcess, preset: "nearby") { site in
            let files = [
                ("name,lat,lon\nMill,5.265798E+01,\"1°42'57.8\"\"E\"", ""),
                ("Nom du lieu;Coordonnées\nMill;52.65798, 1.71605", ""),
                ("Name,Easting,Northing\nMill,651409.9,313177.3", "crs=EPSG:27700"),
            ]
            for (index, (file, query)) in files.enumerated() {
                let found = try await counts(file, as: "place", query, in: site)
                #expect(found == (index == 0 ? [1, 0, 0] : [0, 0, 1]))
            }
        }
    }

    @Test func membersAreAddedAndChangedAllOrNone() async throws {
        try await Site.with(over: .inProcess) { site in
            _ = try await (site.server.addUser("ada"), site.server.addUser("bob"))
            #expect(try await counts("User name;Role\nAda;Reviewer\nbob;", as: "member", in: site) == [2, 0, 0])
            for bad in [
                "user,role\nbob,viewer\nnobody,viewer", "user,role\nbob,viewer\nowner,viewer", "user,role\nbob,chief",
            ] {
                #expect(try await site.owner.postImport(bad, as: "member").status >= 400)
            }
            #expect(try await counts("user,role\nada,reviewer\nbob,", as: "member", in: site) == [0, 0, 2])
            #expect(
                try await site.owner.items(Member.self, at: "\(project)/members").map(\.role) == [
                    .reviewer, .contributor, .owner,
                ])
        }
    }
}
