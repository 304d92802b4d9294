import Database
import Foundation
import TestPictures
import TestServer
import Testing
import TrigpointAPI

@testable import TrigpointOperations
@testable import TrigpointServices
@testable import TrigpointStore

/// Sends marker values through every feature that copies them, erases, and then searches the whole store for them.
struct TraceTests {
    /// The values to search for. The last is a word as the search index stores it.
    private static let marks = ["Zanzibar", "47.1234", "8.7654", "47.1299", "8.7699", "龘龘"]

    private func enableFeatures(of site: Site) async throws {
        let features: [ProjectFeature] = [
            .feed, .openJoining, .votes, .comments, .places, .paths, .licences, .findings,
        ]
        try await site.edit(
            ProjectEdit(features: features.reduce(into: ["hold_for_release": false]) { $0[$1.description] = true }))
        _ = try await site.addWebhook()
    }

    private func markedReport(by author: TestClient, on site: Site) async throws -> Report {
        let draft = ReportDraft(
            title: "Zanzibar 龘龘龘", description: "Zanzibar text", latitude: 47.123456, longitude: 8.765432,
            fields: ["kind": .text("Zanzibar kind"), "other": .text("Zanzibar other")])
        let report = try await author.submit(draft, [photo(1)])
        let (neighbour, owner) = (try await site.join("neighbour"), site.owner)
        let edit = #"{"title":"Zanzibar moved","latitude":47.129999,"longitude":8.769999}"#
        let replies = try await [
            author.call("PATCH", report.path, edit), neighbour.comment("Zanzibar comment", on: report),
            neighbour.vote(1, on: report),
            neighbour.call("POST", "\(report.path)/flags", #"{"reason":"Zanzibar flag"}"#),
            neighbour.call("PUT", "\(report.path)/sighting"),
            owner.review(report, ReviewDraft(action: .note, text: "Zanzibar note")),
            author.send("PUT", "\(report.path)/voice-note", body: TestRecording.webM(seconds: 1)),
        ]
        #expect(replies.filter { $0.status >= 300 }.map(\.text) == [])
        let mail = MailRequest(reports: [report.id], recipients: ["crew@example.org"], subject: "Zanzibar subject")
        _ = try await site.mailing.send(mail, in: "fields", as: site.caller(owner))
        let stop = try await owner.assignRound("owner", to: [report]).decoded(as: Round.self).stops[0]
        try await owner.call("PATCH", "\(project)/tasks/\(stop.id)", #"{"instructions":"Zanzibar, by the gate"}"#)
        return report
    }

    @Test func anErasedReportLeavesNothing() async throws {
        try await Site.litter { site in
            try await enableFeatures(of: site)
            let kept = try await site.owner.publish("Kept")
            let report = try await markedReport(by: site.addMember(.contributor), on: site)
            try await site.owner.import("id,lat,lon,title\n1,47.123411,8.765411,Zanzibar import")
            let imported = try #require(try await site.owner.reports("q=import").first)
            let copies = try await site.store.columns(holding: Self.marks)
            for column in ["tasks.instructions", "webhook_deliveries.body", "map_changes.latitude", "events.changes"] {
                #expect(copies.contains(column))
            }

            try await site.owner.moveToBin(report, imported)
            #expect(try await site.owner.emptyBin() == [2, 0])

            #expect(try await site.traces(of: Self.marks) == [])
            #expect(try await site.count("webhook_deliveries WHERE action = 'report.erased'") == 2)
            #expect(try await site.count("feed_cells WHERE level = 16") == 1)
            #expect(try await site.owner.reports("q=kept").map(\.id) == [kept.id])
            #expect(try await site.owner.tasks().map(\.point) == [nil])
            #expect(try await site.administration.check().faults == [])
        }
    }

    @Test(arguments: ["by themselves", "by an admin", "by an owner"])
    func anErasedPersonLeavesNothing(how: String) async throws {
        try await Site.litter { site in
            try await enableFeatures(of: site)
            let (ada, other) = (try await site.addMember(.contributor, named: "Quokka"), try await site.owner.publish())
            _ = try await markedReport(by: ada, on: site)
            _ = try await ada.addPath()
            let enrolment = DeviceEnrolment(name: "Zanzibar phone", publicKey: try TestKey().publicKey)
            let replies = try await [
                ada.comment("Zanzibar remark", on: other), ada.vote(1, on: other),
                ada.call("PUT", "\(other.path)/sighting"),
                ada.call("POST", "\(other.path)/flags", #"{"reason":"Zanzibar reason"}"#),
                ada.call("POST", "\(project)/feedback", #"{"text":"Zanzibar feedback"}"#),
                ada.send(API.enrolDevice, enrolment, Argument(.project, "fields")),
            ]
            #expect(replies.filter { $0.status >= 300 }.map(\.text) == [])

            if how == "by an owner" {
                try await site.owner.call("DELETE", "\(project)/members/Quokka")
                let reply = try await site.owner.call("POST", "\(project)/people/Quokka/erasure")
                #expect(try reply.decoded(as: ErasedContributions.self).reports == 1)
                #expect(try await site.store.columns(holding: ["Quokka"]).allSatisfy { $0.hasPrefix("users.") })
            } else {
                try await ada.call("PATCH", "\(api)/account/profile", #"{"bio":"Zanzibar bio"}"#)
                let admin = try await site.server.addUser("admin", isAdmin: true)
                let reply =
                    how == "by an admin"
                    ? try await admin.call("POST", "\(api)/users/Quokka/erasure", "{}")
                    : try await ada.send(API.deleteAccount, AccountDeletion(password: TestServer.password))
                #expect(reply.status < 300)
                #expect(try await site.traces(of: ["Quokka"]) == [])
            }

            #expect(try await site.traces(of: Self.marks) == [])
            let rest = try await site.owner.refetch(other)
            #expect((rest.sightings, rest.reactions?.upVotes, rest.reactions?.commentCount) == (nil, 0, 0))
            #expect(try await site.count("paths") == 0)
            #expect(try await site.administration.check().faults == [])
        }
    }

    @Test func aProjectLeavesNothingThirtyDaysAfterItWasDeleted() async throws {
        try await Site.litter { site in
            try await enableFeatures(of: site)
            _ = try await markedReport(by: site.addMember(.contributor), on: site)
            try await site.owner.import(
                "id,lat,lon,title\n" + (1...450).map { "\($0),\($0 % 80),1,Zanzibar" }.joined(separator: "\n"))
            try await site.owner.createProject("other", preset: "litter")
            #expect(try await site.owner.call("DELETE", project).status == 204)

            let erasure = ProjectErasure(store: site.store)
            try await erasure.eraseExpired(at: site.store.clock() + .days(29))
            #expect(try await site.count("reports") == 451)
            try await erasure.eraseExpired(at: site.store.clock() + .days(31))

            #expect(try await site.traces(of: Self.marks) == [])
            #expect(try await [site.count("projects"), site.count("reports"), site.count("events")] == [1, 0, 1])
            #expect(try await site.server.files(in: "originals") == [])
            #expect(try await site.owner.call("POST", "\(project)/restore").status == 404)
            #expect(try await site.administration.check().faults == [])
        }
    }

    @Test func checkFindsLeftoversAndWrongSightingsAndRebuildingFixesThem() async throws {
        try await Site.litter { site in
            let (report, other) = try await (site.owner.publish("Zanzibar"), site.owner.publish())
            _ = try await site.owner.assignRound("owner", to: [report])
            try await site.owner.moveToBin(report)
            try await site.owner.emptyBin()
            try await site.store.write { db, _ in
                try db.run("UPDATE tasks SET instructions = 'Zanzibar'")
                try db.run("UPDATE reports SET sighting_count = 2 WHERE id = \(other.id)")
            }

            #expect(
                try await site.administration.check().faults == [
                    "wrong count: the sightings of fields", "not fully erased: some reports of fields",
                ])
            try await site.administration.rebuildCounts()
            #expect(try await site.administration.check().faults == [])
            #expect(try await site.store.columns(holding: ["Zanzibar"]) == [])
        }
    }

    @Test func theUpgradeRemovesWhatEarlierErasuresLeft() async throws {
        try await Site.litter { site in
            try await enableFeatures(of: site)
            let (ada, report) = (
                try await site.addMember(.contributor, named: "Quokka"), try await site.owner.publish()
            )
            let enrolment = DeviceEnrolment(name: "Zanzibar phone", publicKey: try TestKey().publicKey)
            _ = try await ada.send(API.enrolDevice, enrolment, Argument(.project, "fields"))
            _ = try await ada.publish()
            _ = try await site.owner.assignRound("owner", to: [report])
            try await site.owner.moveToBin(report)
            try await site.owner.emptyBin()
            try await site.store.write { db, now in
                try db.run("UPDATE tasks SET instructions = 'Zanzibar'")
                try db.run(
                    "UPDATE users SET name = 'Gone', name_key = 'gone', deleted_at = \(now), email = NULL, email_key = NULL WHERE name = 'Quokka'"
                )
                try db.run("UPDATE projects SET upgrade_step = 0")
            }
            let left = try await site.store.columns(holding: ["Zanzibar", "Quokka"])
            #expect(Set(left).isSuperset(of: ["devices.name", "tasks.instructions", "webhook_deliveries.body"]))

            #expect(try await site.administration.check().faults == [])
            #expect(try await site.store.columns(holding: ["Zanzibar", "Quokka"]) == [])
        }
    }

    @Test func aCrewsAnswerCanBeDecidedAfterItsReportWasErased() async throws {
        try await Site.litter { site in
            let (crew, report) = try await (site.addMember(.contributor, named: "crew"), site.owner.publish())
            let stop = try await site.owner.assignRound("crew", to: [report]).decoded(as: Round.self).stops[0]
            try await crew.step("provide", on: stop, with: [crew.submit(nil, [photo(1)])])
            try await site.owner.moveToBin(report)
            try await site.owner.emptyBin()
            #expect(try await site.owner.step("accept", on: stop).state == .accepted)
            #expect(try await site.administration.check().faults == [])
        }
    }

    @Test func aPhoneLearnsWhatWasErasedEvenAfterItsOwnerHasLeft() async throws {
        try await Site.with { site in
            let farmer = try await site.addMember(.contributor, named: "farmer")
            let (gone, kept) = try await (farmer.submit(nil, [photo(1)]), farmer.submit(nil, [photo(2)]))
            try await site.owner.moveToBin(gone, kept)
            try await site.owner.call("DELETE", "\(project)/bin/\(gone.id)")
            try await site.owner.call("DELETE", "\(project)/members/farmer")
            func ask(_ ids: Report.ID...) async throws -> TestClient.Reply {
                try await farmer.send(API.erasedReports, ReportIDs(ids: ids), Argument(.project, "fields"))
            }
            #expect(try await ask(gone.id, kept.id).decoded(as: ReportIDs.self).ids == [gone.id])
            #expect(try await ask(kept.id).status == 404)
        }
    }
}
