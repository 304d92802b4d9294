import Foundation
import TestServer
import Testing
import TrigpointAPI

@testable import TrigpointServices

struct AlertTests {
    private func texts(_ client: TestClient, _ kind: InboxItem.Kind) async throws -> [String] {
        try await client.get("\(api)/notifications").decoded(as: Inbox.self).items.filter { $0.kind == kind }.map(
            \.text)
    }

    @Test func aChosenValueAlertsChosenPeopleOnce() async throws {
        try await Site.with(preset: "site") { site in
            let (crew, foreman) = try await (
                site.addMember(.contributor, named: "ada"), site.addMember(.contributor, named: "bob")
            )
            func put(_ value: String) async throws -> String {
                try await site.owner.call(
                    "PUT", "\(project)/alerts/\(AlertRule.ID())",
                    #"{"field":"category","value":"\#(value)","recipients":["bob"]}"#
                ).outcome
            }
            #expect(try await [put("saftey"), put("Safety")] == ["422 invalid_field value", "200"])
            try await site.owner.addJob("1") { $0.name = "School" }
            let report = try await crew.submit(inJob: "1") { $0.fields?["category"] = .text("progress") }
            #expect(try await texts(foreman, .alert) == [])
            try await crew.call("PATCH", report.path, #"{"fields":{"job_number":"1","category":"safety"}}"#)
            try await crew.call("PATCH", report.path, #"{"title":"No rail"}"#)
            #expect(try await texts(foreman, .alert) == ["Alert: Category: safety, 1 School. See “No rail” from ada."])
            #expect(try await texts(site.owner, .alert) == [])

            try await site.edit(ProjectEdit(features: ["own_jobs_only": true]))
            try await crew.submit(inJob: "1") { $0.fields?["category"] = .text("safety") }
            #expect(try await texts(foreman, .alert) == [])
            #expect(try await texts(site.owner, .alert).count == 1)
        }
    }

    @Test func theOwnersAreToldWhileNobodyElseCanBe() async throws {
        try await Site.with(preset: "site") { site in
            let crew = try await site.addMember(.contributor, named: "ada")
            func ownersAlerts() async throws -> Int {
                try await crew.submit(inJob: "1") { $0.fields?["category"] = .text("safety") }
                return try await texts(site.owner, .alert).count
            }
            #expect(try await ownersAlerts() == 1)
            for name in ["bob", "cy"] { _ = try await site.addMember(.reviewer, named: name) }
            try await site.owner.call(
                "PUT", "\(project)/alerts/\(AlertRule.ID())",
                #"{"field":"category","value":"safety","recipients":["bob","cy"]}"#)
            try await site.owner.call("DELETE", "\(project)/members/bob")
            #expect(try await ownersAlerts() == 1)
            try await site.server.addUser("admin", isAdmin: true).call(
                "PATCH", "\(api)/users/cy", #"{"is_deactivated":true}"#)
            #expect(try await ownersAlerts() == 2)

            try await site.owner.call("POST", "\(project)/copies", #"{"slug":"next","name":"Next"}"#)
            let copied = try await site.owner.items(AlertRule.self, at: "\(api)/projects/next/alerts")
            #expect(copied.map { [$0.field, $0.value] } == [["category", "safety"]])
        }
    }

    @Test func reviewersGetOneDigestADayUnlessTheyDecline() async throws {
        try await Site.with(preset: "site") { site in
            let (reviewer, crew) = try await (site.addMember(.reviewer), site.addMember(.contributor))
            try await reviewer.call("PUT", "\(project)/digest", #"{"is_wanted":false}"#)
            site.server.advanceClock(by: .hours(48 - LocalTime(site.store.clock(), at: .utc).hour + 5))
            let first = try await crew.submit(inJob: "1")
            try await crew.submit(inJob: "1")
            try await site.owner.approve(first)
            try await site.services.digests.sendDue()
            #expect(try await texts(site.owner, .digest) == [])

            site.server.advanceClock(by: .hours(3))
            for _ in 0..<2 { try await site.services.digests.sendDue() }
            #expect(
                try await texts(site.owner, .digest) == [
                    "New reports in fields since yesterday: 2. Waiting for review: 1."
                ])
            #expect(try await texts(reviewer, .digest) + texts(crew, .digest) == [])
        }
    }
}
