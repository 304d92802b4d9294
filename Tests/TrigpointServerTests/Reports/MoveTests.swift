import Foundation
import TestServer
import Testing
import TrigpointAPI

@testable import TrigpointServices

struct MoveTests {
    private func move(_ report: Report, from source: String = "fields", to target: String, as client: TestClient)
        async throws -> TestClient.Reply
    {
        try await client.send(
            API.moveReports, ReportMove(reports: [report.id], toProject: target), Argument(.project, source))
    }

    @Test func aMovedReportKeepsItsFactsAndLeavesNothingBehind() async throws {
        try await Site.with(preset: "site") { site in
            let (phone, picture) = (try await Phone(at: site), try photo())
            let draft = ReportDraft(id: Report.ID(), title: "Quixote", fields: ["job_number": .text("7")])
            let capture = try phone.sign(picture)
            let sent = try await phone.send(picture, capture, draft)
            try await site.owner.approve(sent)
            #expect(try await site.owner.call("POST", "\(project)/copies", #"{"slug":"next"}"#).status == 201)
            for _ in 0..<2 { #expect(try await move(sent, to: "next", as: site.owner).status == 204) }

            let path = "\(api)/projects/next/reports/\(sent.id)"
            let moved: Report = try await site.owner.get(path).decoded()
            #expect(
                moved.author == sent.author && moved.createdAt == sent.createdAt && moved.takenLocal == sent.takenLocal)
            #expect(
                moved.position == sent.position && moved.position != nil && moved.status == "approved"
                    && moved.job?.number == "7")
            var signature = try #require(sent.photos[0].signature)
            signature.signedFor = phone.projectID
            #expect(moved.photos[0].signature == signature && signature.status == .valid)
            #expect(try await site.owner.get("\(api)/projects/next/reports?q=quixote").text.contains("\(sent.id)"))
            #expect(
                try await site.owner.get("\(api)/projects/next/events?report=\(sent.id)").text.contains(
                    "report.approved"))

            // The phone may never have got its receipt.
            _ = try await phone.send(picture, capture, draft)
            #expect(try await site.owner.reports() == [])
            #expect(try await site.owner.clusters("zoom=2") == [])
            #expect(try await site.owner.jobs() == [])
            #expect(
                try await site.count(
                    "projects WHERE stored_bytes = \(picture.count) AND slug = 'next' OR stored_bytes = 0") == 2)
            try await site.expectNoFaults()

            #expect(try await move(sent, from: "next", to: "fields", as: site.owner).status == 204)
            let back = try await site.owner.refetch(sent)
            #expect(back.photos[0].signature == sent.photos[0].signature)
            #expect(try await site.owner.get(#require(back.photos[0].originalURL)).body == picture)
            try await site.expectNoFaults()
        }
    }

    @Test func aMoveMustNotPublishAnythingOrTakeARecordFromItsOwners() async throws {
        try await Site.with(preset: "site") { site in
            let reviewer = try await site.addMember(.reviewer)
            let report = try await site.owner.submit(inJob: "1") { $0.fields?["price"] = .number(9) }
            try await reviewer.createProject("theirs")
            try await site.owner.createProject("open", preset: "nearby")
            try await site.owner.createProject("priced", preset: "site")
            try await site.owner.call("PATCH", "\(api)/projects/priced", #"{"required_fields":["price"]}"#)
            #expect(try await move(report, to: "theirs", as: reviewer).status == 403)
            #expect(try await move(report, to: "theirs", as: site.owner).status == 404)
            #expect(try await move(report, to: "open", as: site.owner).text.contains("would show the public more"))
            #expect(try await move(report, to: "priced", as: site.owner).text.contains("private value"))
            #expect(try await site.owner.reports().count == 1)
        }
    }

    @Test func aNumberThatIsAnotherClientsInTheTargetNeedsAChosenJob() async throws {
        try await Site.with(preset: "site") { site in
            try await site.owner.call("POST", "\(project)/copies", #"{"slug":"next"}"#)
            try await site.owner.call(
                "PUT", "\(api)/projects/next/jobs/\(SiteJob.ID())", #"{"number":"1","client":"Carter"}"#)
            for number in ["1", "2"] {
                try await site.owner.addJob(number) { ($0.name, $0.client) = ("Villa", "Acme") }
            }
            let (clash, free) = try await (site.owner.submit(inJob: "1"), site.owner.submit(inJob: "2"))
            #expect(try await move(clash, to: "next", as: site.owner).text.contains("Choose the job"))
            #expect(try await move(free, to: "next", as: site.owner).status == 204)
            #expect(
                try await site.owner.items(SiteJob.self, at: "\(api)/projects/next/jobs").map(\.client) == [
                    "Carter", "Acme",
                ])
        }
    }

    @Test func tickedReportsAreAllDeletedOrNone() async throws {
        try await Site.with(preset: "site") { site in
            let crew = try await site.addMember(.contributor)
            let (own, other) = try await (crew.submit(inJob: "1"), site.owner.submit(inJob: "1"))
            let body = #"{"ids":["\#(own.id)","\#(other.id)"]}"#
            #expect(try await crew.call("POST", "\(project)/report-deletions", body).status == 403)
            #expect(try await crew.reports().count == 2)
            #expect(try await site.owner.call("POST", "\(project)/report-deletions", body).status == 204)
            #expect(try await crew.reports() == [])
        }
    }
}
