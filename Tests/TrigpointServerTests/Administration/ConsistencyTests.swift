import TestServer
import Testing
import TrigpointAPI

@testable import TrigpointOperations
@testable import TrigpointServices
@testable import TrigpointStore

struct ConsistencyTests {
    @Test func replacingTheDuplicateStatusUnlinksDuplicatesFromTheirOriginals() async throws {
        try await Site.litter { site in
            let (first, second) = try await (site.owner.publish(), site.owner.publish())
            try await site.owner.call("POST", "\(first.path)/duplicates", #"{"reports":["\#(second.id)"]}"#)
            for list in [
                #"{"name":"open","replaces":["duplicate"]}"#, #"{"name":"open"},{"name":"twin","meaning":"duplicate"}"#,
            ] {
                #expect(
                    try await site.owner.call("PUT", "\(project)/statuses", #"{"statuses":[\#(list)]}"#).status == 200)
            }
            #expect(try await site.owner.reports().map(\.duplicateOf) == [nil, nil])

            try await site.owner.call("POST", "\(second.path)/duplicates", #"{"reports":["\#(first.id)"]}"#)
            #expect(try await site.owner.reports().map(\.duplicateOf) == [nil, second.id])
            #expect(try await site.administration.check().faults == [])
        }
    }

    @Test func checkFindsWrongDuplicateLinksAndRebuildingRepairsThem() async throws {
        try await Site.litter { site in
            var reports: [Report] = []
            for _ in 0..<4 { reports.append(try await site.owner.publish()) }
            for report in reports.dropFirst() { try await site.owner.set(status: "duplicate", of: report) }
            // The first is open and a duplicate of itself. The next two point to each other, and the last to one of
            // them.
            try await site.store.write { [reports] db, _ in
                for (report, original) in zip(reports, [0, 2, 1, 2]) {
                    try db.run(
                        """
                        UPDATE reports SET duplicate_of = (SELECT key FROM reports WHERE id = \(reports[original].id))
                        WHERE id = \(report.id)
                        """)
                }
            }
            let faults = try await site.administration.check().faults
            #expect(reports.map { report in faults.count { $0.contains(report.id.description) } } == [2, 1, 1, 1])

            try await site.administration.rebuildCounts()
            #expect(try await site.administration.check().faults == [])
            #expect(
                try await site.owner.reports().reversed().map(\.duplicateOf) == [
                    nil, nil, reports[1].id, reports[1].id,
                ])
        }
    }

    @Test func theFirstStartAfterAnUpgradeGivesReportsTheDecisionOfTheirTask() async throws {
        try await Site.with { site in
            let (task, report) = try await (site.owner.assign(to: "owner"), site.owner.submit())
            try await site.owner.step("provide", on: task, with: [report])
            try await site.owner.step("accept", on: task)
            try await site.store.write { db, _ in try db.run("UPDATE reports SET status = 'declined'") }
            #expect(
                try await site.administration.check().faults == [
                    "contradiction: report \(report.id) of fields has a status that its accepted task rules out"
                ])

            try await site.store.write { db, _ in try db.run("UPDATE projects SET upgrade_step = 0") }
            #expect(try await site.administration.check().faults == [])
            #expect(try await site.owner.refetch(report).status == "accepted")
            let last = try await site.owner.events(about: report).first
            #expect(last?.details == ["status"] && last?.actor == nil)
        }
    }
}
