import TestServer
import Testing
import TrigpointAPI

@Suite(.serialized) struct EditingTests {
    @Test func anEditChangesWhatIsGivenUnlessItIsStale() async throws {
        try await Site.with(over: .inProcess) { site in
            let report = try await site.owner.submit(ReportDraft(title: "Gate", description: "Broken"))
            let edit = #"{"title":" é 中 & < ","fields":{"size":2,"gone":""},"version":1}"#
            let edited: Report = try await site.owner.call("PATCH", report.path, edit).decoded()
            #expect(edited.title == "é 中 & <" && edited.properties.description == "Broken")
            #expect(edited.fields == ["size": .number(2)] && edited.version == 2)
            #expect(try await site.owner.call("PATCH", report.path, edit).outcome == "409 edit_conflict")
            #expect(try await site.owner.call("PATCH", report.path, "{}").decoded(as: Report.self) == edited)
            #expect(try await site.owner.reports("q=gate").isEmpty)

            let faults = [
                "longitude": #"{"latitude":1}"#, "latitude": #"{"latitude":90.1,"longitude":0}"#,
                "status": #"{"status":"unheard of"}"#, "title": #"{"title":7}"#, "fields.a": #"{"fields":{"a":{}}}"#,
            ]
            for (field, json) in faults {
                #expect(try await site.owner.call("PATCH", report.path, json).outcome == "422 invalid_field \(field)")
            }
        }
    }

    @Test func aDeletedReportWaitsInTheBinForThoseWhoMayRestoreIt() async throws {
        try await Site.with(over: .inProcess, preset: "litter") { site in
            let (author, other) = try await (
                site.addMember(.contributor, named: "author"), site.addMember(.contributor)
            )
            let report = try await author.submit(ReportDraft(latitude: 52, longitude: 5))
            try await author.call("DELETE", report.path)
            #expect(try await author.reports().isEmpty)
            #expect(try await author.clusters().isEmpty)
            #expect(try await author.call("PATCH", report.path, "{}").outcome == "409 edit_conflict")
            for (client, sees) in [(author, true), (site.owner, true), (other, false), (site.server.stranger, false)] {
                for path in [report.path, report.photos[0].thumbnailURL] {
                    #expect(try await client.get(path).status == (sees ? 200 : 404))
                }
                #expect(try await client.get("\(project)/bin").text.contains("\(report.id)") == sees)
            }
            #expect(try await author.call("POST", "\(report.path)/restore").status == 200)
            #expect(try await other.reports().map(\.photos) == [report.photos])

            try await site.owner.call("DELETE", report.path)
            #expect(try await author.call("POST", "\(report.path)/restore").outcome == "403 forbidden")
        }
    }

    @Test func theHistoryTellsWhoDidWhatOnce() async throws {
        try await Site.with(over: .inProcess) { site in
            let author = try await site.addMember(.contributor)
            let report = try await author.submit()
            for _ in 0..<2 { try await site.owner.call("PATCH", report.path, #"{"title":"Gate","status":"declined"}"#) }
            for _ in 0..<2 { try await author.call("DELETE", report.path) }
            for _ in 0..<2 { try await author.call("POST", "\(report.path)/restore") }

            let events = try await site.owner.items(Event.self, at: "\(project)/events")
            #expect(
                events.map { ([$0.actor?.name ?? "", "\($0.action)"] + $0.details).joined(separator: " ") } == [
                    "contributor report.restored", "contributor report.deleted", "owner report.edited title status",
                    "contributor report.created", "owner member.added contributor", "owner project.created",
                ])
            #expect(
                try await author.items(Event.self, at: "\(project)/events?report=\(report.id)")
                    == Array(events.prefix(4)))
        }
    }
}
