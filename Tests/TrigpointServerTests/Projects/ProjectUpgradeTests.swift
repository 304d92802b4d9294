import Database
import TestServer
import Testing
import TrigpointAPI

@testable import TrigpointServices
@testable import TrigpointStore

struct ProjectUpgradeTests {
    @Test func reportsThatNoModeratorApprovedAreHeldAndFeedsAreRounded() async throws {
        try await Site.litter { site in
            try await site.edit(ProjectEdit(features: ["hold_for_release": false, "feed": true, "approval": true]))
            let author = try await site.joinAnonymously()
            let (approved, revised) = try await (author.publish("Approved"), author.publish("Revised"))
            for report in [approved, revised] {
                try await site.owner.call("POST", "\(report.path)/ruling", #"{"action":"restore"}"#)
            }
            try await site.edit(ProjectEdit(features: ["approval": false]))
            try await author.call("PATCH", revised.path, #"{"description":"Call me"}"#)
            try await site.owner.publish { $0.after = approved.id }
            // Enough reports for more than one batch.
            try await site.owner.import(
                (["lat,lon,title"] + (0..<1100).map { "42.\($0),20,Heap \($0)" }).joined(separator: "\n"))

            try await site.store.write { [towns = site.services.towns] db, _ in
                try db.run(#"UPDATE projects SET upgrade_step = 0, public_fields = '{"keys":[],"kinds":{}}'"#)
                while try ProjectUpgrade.advance(in: db, towns: { towns }, at: .now) {}
            }

            let shown = try await site.server.stranger.allReports()
            #expect(shown.count == 1102 && shown.filter { $0.awaitsRelease == false }.map(\.title) == ["Approved"])
            #expect(try await site.count("reports WHERE subject_key IS NOT NULL AND awaits_release = 0") == 1)
            #expect(try await site.count("reports WHERE public_longitude = longitude") == 0)
            #expect(try await site.server.stranger.clusters().map(\.count).reduce(0, +) == 1102)
            let upgraded: Project = try await site.owner.get(project).decoded()
            #expect(
                upgraded.has(.holdForRelease) && !upgraded.has(.keepsRecords) && upgraded.community.roundingM == 500)
            #expect(upgraded.privateFields == [])
        }
    }
}
