import Foundation
import TestServer
import Testing
import TrigpointAPI

@testable import TrigpointOperations
@testable import TrigpointServices

struct InviteeTests {
    private static let people =
        "Naam;E-mail;Relatienummer\nJan de Vries;jan@example.org;001\nEls de Vries;jan@example.org;002\nPiet Bos;;003"

    private func letters(at site: Site) async throws -> [String: String] {
        let page: Page<Letter> = try await site.owner.send(
            API.createLetters, LetterRequest(), Argument(.project, "fields")
        ).decoded()
        return page.items.reduce(into: [:]) { $0[$1.member.reference ?? ""] = secret(of: $1.url) }
    }

    private func run(_ table: String, as kind: String, at site: Site) async throws -> [Int] {
        let outcome: ImportOutcome = try await site.owner.postImport(table, as: kind).decoded()
        return [outcome.added, outcome.changed, outcome.known]
    }

    @Test func peopleGetTasksBeforeTheyAcceptWithANewAccountOrTheirOwn() async throws {
        try await Site.with { site in
            let piet = try await site.server.addUser("piet")
            let tasks = "name,assignee\nMown,001\nMown,Piet Bos"
            #expect(
                try await run(Self.people, as: "member", at: site) + run(tasks, as: "task", at: site) == [
                    3, 0, 0, 2, 0, 0,
                ])
            #expect(
                try await site.owner.postImport("name,assignee\nMown,jan@example.org", as: "task").problem?.detail
                    .contains("several members") == true)
            let (first, second) = try await (letters(at: site), letters(at: site))
            func join(_ secret: String?, as client: TestClient, _ account: NewAccount? = nil) async throws
                -> TestClient.Reply
            {
                try await client.send(API.join, JoinRequest(secret: secret ?? "", account: account))
            }

            #expect(try await join(first["001"], as: site.owner).problem?.reason == "invitation_of_another")
            let account = NewAccount(name: "jan", email: "jan@example.org", password: TestServer.password)
            let joined: Joined = try await join(first["001"], as: site.server.stranger, account).decoded()
            let jan = site.owner.using(token: joined.session?.token)
            #expect(try await jan.tasks().map(\.assignee.realName) == ["Jan de Vries"])
            #expect(try await join(second["001"], as: piet).status == 410)
            #expect(try await join(second["002"], as: jan).problem?.reason == "invitation_of_another")
            #expect(try await join(second["003"], as: piet).status == 200)
            #expect(try await piet.tasks().map(\.assignee.realName) == ["Piet Bos"])

            #expect(
                try await run(Self.people, as: "member", at: site) + run(tasks, as: "task", at: site) == [
                    0, 0, 3, 0, 0, 2,
                ])
            let members = try await site.owner.items(Member.self, at: "\(project)/members")
            #expect(
                members.map { [$0.user.name, $0.reference, $0.invitedEmail] } == [
                    ["els.de.vries", "002", "jan@example.org"], ["jan", "001", nil], ["owner", nil, nil],
                    ["piet", "003", nil],
                ])
            #expect(try await site.count("users WHERE name = 'piet.bos'") == 0)

            // The table has an address for Jan, and none for Piet.
            try await piet.call("PATCH", "\(api)/account", #"{"email":""}"#)
            try await jan.call("PATCH", "\(api)/account", #"{"real_name":"Piet Bos","email":""}"#)
            #expect(try await site.owner.tasks().map(\.assigneeGetsNoMail) == [nil, true])
            try await site.owner.call("DELETE", "\(project)/members/jan")
            let left = try await site.owner.tasks()[0]
            #expect([left.assignee.realName, left.assigneeReference] == ["Jan de Vries", "001"])
            let reminder = TaskBatch(action: .remind, tasks: [.init(id: left.id)])
            #expect(try await site.owner.send(API.changeTasks, reminder, Argument(.project, "fields")).status == 409)
            try await site.services.accountErasure.delete(
                site.store.read { try $0.users.find(named: "jan") }, includingRecords: false, by: nil)
            #expect(try await site.count("tasks WHERE assignee_reference = '001' OR assignee_name LIKE 'Jan%'") == 0)
        }
    }

    @Test func anInviteeBelongsToOneProjectAndLeavesNothingWhenRemoved() async throws {
        try await Site.with { site in
            let viewer = try await site.addMember(.viewer)
            _ = try await run(Self.people, as: "member", at: site)
            try await site.owner.createProject("other")
            for (slug, role) in [("other", "viewer"), ("fields", "owner")] {
                #expect(
                    try await site.owner.call(
                        "PUT", "\(api)/projects/\(slug)/members/piet.bos", #"{"role":"\#(role)"}"#
                    ).status == 422)
            }
            #expect(
                try await viewer.items(Member.self, at: "\(project)/members").allSatisfy {
                    $0.reference == nil && $0.invitedEmail == nil
                })

            let secrets = try await letters(at: site)
            _ = try await site.owner.send(
                API.createLetters, LetterRequest(user: "els.de.vries"), Argument(.project, "fields"))
            #expect(try await site.server.stranger.get("/join/\(secrets["002"] ?? "")").status == 410)
            let refusal = try await site.owner.browser.postForm("/join/\(secrets["001"] ?? "")", "")
            #expect(refusal.text.contains("This invitation is for someone else."))
            try await site.owner.call("DELETE", "\(project)/members/piet.bos")
            #expect(
                try await site.server.stranger.send(API.invitationOffer, InvitationSecret(secret: secrets["003"] ?? ""))
                    .status == 410)
            #expect(try await site.count("users WHERE real_name IS NOT NULL") == 2)
            try await site.owner.call("DELETE", project)
            site.server.advanceClock(by: .days(31))
            try await site.operations.housekeeping.sweep()
            #expect(
                try await site.count(
                    "users WHERE real_name IS NOT NULL OR real_name_key IS NOT NULL OR name LIKE '%vries%'") == 0)
        }
    }
}
