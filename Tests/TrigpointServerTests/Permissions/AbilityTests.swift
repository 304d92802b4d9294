import Foundation
import TestPictures
import TestServer
import Testing
import TrigpointAPI

/// Apps rely on the abilities that a project lists in `can`, so the server must accept exactly those.
struct AbilityTests {
    @Test(arguments: ["site", "inspection", "litter", "nearby"])
    func aProjectOffersWhatItWillAccept(preset: String) async throws {
        try await Site.with(preset: preset) { site in
            var people = [site.owner]
            for role in [Role.viewer, .contributor, .reviewer] { people.append(try await site.addMember(role)) }
            people.append(try await site.addMember(.contributor, named: "blocked"))
            try await site.owner.call("PUT", "\(project)/blocks/blocked")
            if ["litter", "nearby"].contains(preset) {
                people.append(try await site.server.addUser("neighbour"))
                for person in people { try await person.call("POST", "\(project)/participants", "{}") }
            }

            for (index, person) in people.enumerated() {
                let can = try #require(try await person.get(project).decoded(as: Project.self).can)
                let reply = try await person.post(
                    ReportDraft(title: "Gate", fields: ["job_number": .text("7")]), [photo()])
                #expect(can.contains(.post) == (reply.status == 201), "\(index): \(reply.outcome)")
                guard reply.status == 201 else { continue }
                let path = try reply.decoded(as: Report.self).path + "/voice-note"
                let note = try await person.send("PUT", path, body: TestRecording.webM(seconds: 1))
                #expect(can.contains(.addVoiceNotes) == (note.status == 201), "\(index): \(note.outcome)")
                #expect(try await can.contains(.mail) == (person.get("\(project)/mail").status == 200), "\(index)")
            }
        }
    }

    @Test func aStrangerMayJoinAndIsNotToldThePrivateFields() async throws {
        try await Site.nearby { site in
            try await site.publish(FormField("phone", isPrivate: true))
            try await site.publish(FormField("mood"))
            let outside: Project = try await site.server.stranger.get(project).decoded()
            let inside: Project = try await site.join("ada").get(project).decoded()
            #expect(outside.can == [.join, .chooseLooks, .omitPosition] && outside.privateFields == nil)
            #expect(
                inside.can == [.post, .join, .chooseLooks, .omitPosition, .eraseReports]
                    && inside.privateFields == ["phone"])
        }
    }

    @Test(arguments: [
        ("Pacific/Auckland", "2026-06-01", "2026-05-31T12:00:00.000Z", "2026-06-01T12:00:00.000Z"),
        // The clocks skip this day's first hour.
        ("America/Santiago", "2026-09-06", "2026-09-06T04:00:00.000Z", "2026-09-07T03:00:00.000Z"),
        // This day ends in the year 10000, which a timestamp cannot express.
        ("America/Lima", "9999-12-31", "9999-12-31T05:00:00.000Z", "9999-12-31"),
    ])
    func daysBeginAndEndInTheProjectsZone(zone: String, day: String, start: String, end: String) async throws {
        try await Site.with { site in
            let community = CommunityEdit(opensOn: .set(CalendarDate(day)), closesOn: .set(CalendarDate(day)))
            try await site.edit(ProjectEdit(timeZone: zone, community: community))
            let fetched: Project = try await site.owner.get(project).decoded()
            #expect(fetched.opensAt?.description == start && fetched.closesAt?.description.hasPrefix(end) == true)
            let task = try await site.owner.assign(to: "owner") { $0.due = CalendarDate(day) }
            #expect(task.awaitsAnswer == true && task.overdueAt?.description.hasPrefix(end) == true)
        }
    }
}
