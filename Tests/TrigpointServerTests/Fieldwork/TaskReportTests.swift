import TestServer
import Testing
import TrigpointAPI

@testable import TrigpointServices

struct TaskReportTests {
    @Test func noEditOrReviewMakesAReportContradictItsTask() async throws {
        try await Site.with { site in
            let (farmer, officer) = try await (site.addMember(.contributor), site.addMember(.reviewer))
            let cases: [(step: TaskStep.Kind?, refused: [(String, Review.Action)], status: String)] = [
                (nil, [("accepted", .approve), ("declined", .reject)], "submitted"),
                ("accept", [("submitted", .reopen), ("declined", .reject)], "accepted"),
                ("decline", [("submitted", .reopen), ("accepted", .approve)], "declined"),
            ]
            for (step, refused, status) in cases {
                let (task, report) = try await (officer.assign(to: "contributor"), farmer.submit())
                try await farmer.step("provide", on: task, with: [report])
                if let step { try await officer.step(step, on: task) }
                let version = try await officer.refetch(report).version
                for (wanted, action) in refused {
                    let edit = try await officer.call("PATCH", report.path, #"{"status":"\#(wanted)"}"#)
                    let review = try await officer.review(
                        report, ReviewDraft(action: action, text: "So", version: version))
                    let bulk: BulkReviewOutcome = try await officer.review(
                        BulkReviewDraft(
                            action: action, text: "So", reports: [SeenReport(id: report.id, version: version)])
                    ).decoded()
                    #expect([edit.outcome, review.outcome] == ["409 held_by_task", "409 held_by_task"])
                    #expect(bulk.skipped.map(\.problem.code) == [.heldByTask])
                }
                #expect(try await officer.refetch(report).status == status)
            }
        }
    }

    @Test func theDecisionOnATaskOverrulesAnEarlierOneOnItsReport() async throws {
        try await Site.with { site in
            let (task, report) = try await (site.owner.assign(to: "owner"), site.owner.submit())
            try await site.owner.review(report, ReviewDraft(action: .reject, text: "Dark"))
            try await site.owner.step("provide", on: task, with: [report])
            try await site.owner.step("accept", on: task)
            #expect(try await site.owner.refetch(report).status == "accepted")
        }
    }

    @Test func statusEditsMergesAndOpen311CannotOverruleATasksDecision() async throws {
        try await Site.with { site in
            try await site.owner.call("PATCH", project, #"{"is_public":true,"features":{"clean_ups":true}}"#)
            func set(_ declined: String, _ rest: String) async throws -> String {
                let list =
                    #"{"statuses":[{"name":"submitted"},{"name":"accepted"},{"name":"declined"\#(declined)}\#(rest)]}"#
                return try await site.owner.call("PUT", "\(project)/statuses", list).outcome
            }
            #expect(try await set(#","meaning":"duplicate""#, #",{"name":"paid"}"#) == "200")
            let (task, report, other) = try await (
                site.owner.assign(to: "owner"), site.owner.publish(), site.owner.publish()
            )
            try await site.owner.step("provide", on: task, with: [report])
            try await site.owner.step("accept", on: task)

            let merge = try await site.owner.call("POST", "\(other.path)/duplicates", #"{"reports":["\#(report.id)"]}"#)
            #expect(merge.outcome == "409 held_by_task")
            let update = try await site.server.stranger.postForm(
                "/open311/fields/v2/servicerequestupdates.json",
                "api_key=\(site.owner.token ?? "")&service_request_id=\(report.id)&update_id=1&status=OPEN")
            #expect(update.text.contains("That task has been accepted."))

            #expect(try await site.owner.set(status: "paid", of: report).status == "paid")
            #expect(try await set(#","replaces":["paid"]"#, "") == "422 invalid_field statuses")
            #expect(try await set("", #",{"name":"paid","meaning":"rejected"}"#) == "422 invalid_field statuses")
        }
    }

    @Test func anAuthorMovesAReportOnlyWhereTheProjectAllowsIt() async throws {
        try await Site.with { site in
            let (farmer, officer) = try await (site.addMember(.contributor), site.addMember(.reviewer))
            let (task, report) = try await (officer.assign(to: "contributor"), farmer.publish())
            try await farmer.step("provide", on: task, with: [report])
            try await officer.step("return", on: task)
            let move = #"{"latitude":1,"longitude":2}"#
            #expect(try await farmer.call("PATCH", report.path, move).status == 403)
            #expect(
                try await !farmer.browser.get("/projects/fields/reports/\(report.id)/edit").text.contains("Latitude"))
            let unmoved = #"{"title":"Ditch","latitude":52.37,"longitude":4.89}"#
            #expect(try await farmer.call("PATCH", report.path, unmoved).status == 200)
            #expect(try await officer.call("PATCH", report.path, move).status == 200)

            let (ownTask, own) = try await (officer.assign(to: "reviewer"), officer.publish())
            try await officer.step("provide", on: ownTask, with: [own])
            #expect(try await officer.call("PATCH", own.path, move).status == 403)
        }
        try await Site.litter { site in
            let resident = try await site.joinAnonymously()
            let report = try await resident.publish()
            #expect(try await resident.call("PATCH", report.path, #"{"latitude":1,"longitude":2}"#).status == 200)
        }
    }
}
