import Database
import Foundation
import TestServer
import Testing
import TrigpointAPI

struct ArchiveTests {
    @Test func importResolvesNamesAndKeysThatAreAlreadyTaken() async throws {
        try await Site.litter { old in
            let (kept, duplicate) = try await (old.owner.publish(), old.joinAnonymously().publish())
            try await old.owner.call("POST", "\(kept.path)/duplicates", #"{"reports":["\#(duplicate.id)"]}"#)
            _ = try await old.owner.assignRound("owner", to: [kept])
            let archive = try await old.owner.get("\(project)/export?format=archive").body
            try await Site.litter { new in
                let admin = try await new.server.addUser("admin", isAdmin: true)
                _ = try await new.owner.assignRound("owner", to: [new.owner.publish()])
                #expect(try await admin.send("POST", "\(api)/archives", body: archive).outcome == "409 name_taken slug")
                #expect(
                    try await admin.send("POST", "\(api)/archives?slug=moved", body: archive.dropLast(40)).status == 422
                )
                let outcome: RestoredProject = try await admin.send("POST", "\(api)/archives?slug=moved", body: archive)
                    .decoded()
                #expect(outcome.newcomers == ["owner-2"])
                let reports: FeatureCollection<Report> = try await admin.get("\(api)/projects/moved/reports").decoded()
                #expect(reports.features.map(\.duplicateOf) == [kept.id, nil])
                let rounds = try await admin.items(Round.self, at: "\(api)/projects/moved/rounds")
                #expect(rounds.flatMap(\.stops).map(\.stop?.reportID) == [kept.id])
                #expect(try await new.owner.get("\(api)/projects/moved/members").status == 403)
            }
        }
    }
}
