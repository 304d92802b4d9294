import Foundation
import TestServer
import Testing
import TrigpointAPI

struct TaskDecisionTests {
    @Test func anAnswerWaitsInTheWorkListAlsoAfterItsDecisionIsReopened() async throws {
        try await Site.with { site in
            let farmer = try await site.addMember(.contributor)
            let (task, report) = try await (site.owner.assign(to: "contributor"), farmer.submit())
            func isWaiting() async throws -> Bool {
                let page = try await site.owner.browser.get("/projects/fields/review").text
                #expect(page.contains("1 answer to decide") != page.contains("Nothing to review"))
                return page.contains("1 answer to decide")
            }
            try await farmer.step("provide", on: task, with: [report])
            #expect(try await isWaiting())
            for (step, status) in [("accept", "accepted"), ("decline", "declined")] as [(TaskStep.Kind, String)] {
                try await site.owner.step(step, on: task)
                #expect(try await !isWaiting())
                #expect(try await farmer.refetch(report).status == status)
                #expect(try await farmer.postStep(TaskStepDraft(step: "reopen", text: "No"), on: task).status == 403)
                #expect(
                    try await site.owner.postStep(TaskStepDraft(step: "reopen"), on: task).outcome
                        == "422 invalid_field text")
                let reopened = try await site.owner.step("reopen", on: task)
                #expect(reopened.state == .provided && reopened.reason == nil)
                #expect(try await farmer.refetch(report).status == "submitted")
                #expect(try await isWaiting())
            }
            try await site.expectNoFaults()
        }
    }

    @Test func aReturnedTaskNeedsSomethingNew() async throws {
        try await Site.with { site in
            let farmer = try await site.addMember(.contributor)
            let (task, report, spare) = try await (
                site.owner.assign(to: "contributor"), farmer.submit(), farmer.submit()
            )
            func send(_ note: String, _ reports: Report...) async throws -> Int {
                try await farmer.postStep(
                    TaskStepDraft(step: "provide", text: note, reports: reports.map(\.id)), on: task
                ).status
            }
            #expect(try await send("Mown", report) == 200)
            try await site.owner.step("return", on: task)
            #expect(try await [send("Mown", report), send("mown "), send("")] == [409, 409, 409])
            #expect(try await send("Mown", spare) == 200)
            try await site.owner.step("return", on: task)
            #expect(try await send("It is clover") == 200)
            try await site.owner.step("return", on: task)
            site.server.advanceClock(by: .seconds(1))
            try await farmer.call("PATCH", report.path, #"{"title":"North side"}"#)
            #expect(try await send("") == 200)
        }
    }

    @Test func theExportHasARowForEveryTask() async throws {
        try await Site.with { site in
            let (farmer, area) = try await (site.addMember(.contributor), site.owner.addArea().decoded(as: Area.self))
            _ = try await site.owner.assign(to: "contributor") { $0.name = "=Unanswered" }
            let task = try await site.owner.assign(to: "contributor") { $0.area = area.id }
            let path: WalkedPath = try await farmer.addPath().decoded()
            let reports = try await [farmer.submit().id, farmer.submit().id]
            try await farmer.postStep(TaskStepDraft(step: "provide", reports: reports, paths: [path.id]), on: task)
            try await site.owner.step("decline", on: task)

            let address = "\(project)/export?layer=tasks&format="
            let file = try JSONSerialization.jsonObject(with: await site.owner.get(address + "geojson").body)
            let rows = try #require((file as? [String: Any])?["features"] as? [[String: Any]]).map { feature in
                let values = feature["properties"] as? [String: Any]
                return [
                    "state", "parcel", "officer", "reason", "worst_finding", "finding_duplicate", "finding_overlap",
                ].map { values?[$0] as? String ?? "" }
            }
            #expect(
                rows == [
                    ["declined", "Meadow", "owner", "Because", "bad", "bad: Sent before", "good: Follows the parcel"],
                    ["new", "", "", "", "", "", ""],
                ])
            #expect(try await site.owner.get(address + "csv").text.contains(",'=Unanswered,new,contributor,"))
            #expect(
                try await [farmer.get(address + "csv").status, site.owner.get(address + "csv&q=x").status] == [
                    403, 422,
                ])
        }
    }
}
