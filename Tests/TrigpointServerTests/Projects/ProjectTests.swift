import TestServer
import Testing
import TrigpointAPI

@Suite(.serialized) struct ProjectTests {
    @Test func presetsSetVisibilityAndWhatAReportNeeds() async throws {
        try await Site.with(over: .inProcess) { site in
            var outcomes: [String: String] = [:]
            for preset in try await site.owner.items(Preset.self, at: "\(api)/presets") {
                try await site.owner.createProject(preset.id, preset: preset.id)
                outcomes[preset.id] = try await site.owner.postReport(photos: [photo()], to: preset.id).outcome
            }
            #expect(
                outcomes == [
                    "site": "422 invalid_field fields.job_number", "inspection": "201", "litter": "201",
                    "nearby": "422 invalid_field title", "campaign": "422 invalid_field title",
                ])
            let seen = try await site.server.stranger.items(Project.self, at: "\(api)/projects")
            #expect(seen.map(\.slug) == ["campaign", "litter", "nearby"])
        }
    }

    @Test func aFallbackTitleIsUsedOnlyIfARequiredTitleIsMissing() async throws {
        try await Site.with(over: .inProcess) { site in
            func title(given title: String? = nil, fallback: String, id: Report.ID = .init()) async throws -> String {
                var draft = ReportDraft(id: id, title: title)
                draft.fallbackTitle = fallback
                let reply = try await site.owner.post(draft, [photo()])
                return reply.status < 300 ? try reply.decoded(as: Report.self).title : reply.outcome
            }
            let early = Report.ID()
            #expect(try await title(fallback: "gate", id: early) == "")
            try await site.edit(ProjectEdit(requiresTitle: true))
            #expect(try await title(fallback: "gate", id: early) == "")
            #expect(try await title(given: "Shed", fallback: "gate") == "Shed")
            #expect(try await title(given: " ", fallback: "north\n gate\u{7}") == "north gate")
            #expect(try await title(fallback: String(repeating: "é", count: 250)).count == TextLimit.title)
            #expect(try await title(fallback: " ") == "422 invalid_field title")
        }
    }

    @Test func namesTheFieldAtFault() async throws {
        try await Site.with(over: .inProcess) { site in
            func create(_ draft: ProjectDraft) async throws -> String {
                try await site.owner.send(API.createProject, draft).outcome
            }
            #expect(try await create(ProjectDraft(slug: "fields", preset: "site")) == "409 name_taken slug")
            #expect(try await create(ProjectDraft(slug: "new", preset: "other")) == "422 invalid_field preset")
            for slug in ["", "Capital", "a/b", "-a", "é", "a\n", String(repeating: "a", count: 64)] {
                #expect(try await create(ProjectDraft(slug: slug, preset: "site")) == "422 invalid_field slug")
            }
            for zone in ["", "CET", "Europe/", "Mars/Olympus", "Europe/../UTC", "Europe/Amsterdam\0x", "GMT+1/x"] {
                let outcome = try await create(ProjectDraft(slug: "new", preset: "site", timeZone: zone))
                #expect(outcome == "422 invalid_field time_zone", "\(zone.debugDescription)")
            }
        }
    }

    @Test func aProjectAlwaysKeepsAnOwner() async throws {
        try await Site.with(over: .inProcess) { site in
            let owner = "\(project)/members/owner"
            #expect(try await site.owner.call("DELETE", owner).outcome == "409 last_owner")
            #expect(try await site.owner.call("PUT", owner, #"{"role":"viewer"}"#).outcome == "409 last_owner")

            let successor = try await site.addMember(.owner, named: "successor")
            let invitation = try await site.invite(.owner)
            #expect(try await site.owner.call("DELETE", owner).status == 204)
            #expect(try await site.owner.get(project).status == 404)
            #expect(try await site.owner.send(API.join, JoinRequest(secret: invitation)).status == 410)
            #expect(try await successor.items(Member.self, at: "\(project)/members").map(\.user.name) == ["successor"])
        }
    }

    @Test func aMemberCanLeaveAndTheirReportsStay() async throws {
        try await Site.with(over: .inProcess) { site in
            let member = try await site.addMember(.contributor)
            let report = try await member.submit()
            #expect(try await member.call("DELETE", "\(project)/members/contributor").status == 204)
            #expect(try await member.get(report.photos[0].thumbnailURL).status == 404)
            #expect(try await site.owner.reports() == [report])
        }
    }

    @Test func anInvitationAdmitsAsManyAsItSaysAndDemotesNobody() async throws {
        try await Site.with(over: .inProcess) { site in
            let invitation = try await site.invite(.contributor, uses: 2)
            func join(_ client: TestClient, as name: String? = nil) async throws -> Joined {
                let account = name.map { NewAccount(name: $0, password: TestServer.password) }
                return try await client.send(API.join, JoinRequest(secret: invitation, account: account)).decoded()
            }
            #expect(try await join(site.owner).project.role == .owner)
            #expect(try await join(site.server.addUser("known")).project.role == .contributor)
            let newcomer = site.owner.using(token: try await join(site.server.stranger, as: "newcomer").session?.token)
            #expect(try await newcomer.post(nil, [photo()]).status == 201)
            #expect(
                await #expect(throws: Problem.self) { try await join(site.server.stranger, as: "late") }?.status == 410)
            let members = try await site.owner.items(Member.self, at: "\(project)/members")
            #expect(members.map(\.user.name) == ["known", "newcomer", "owner"])
        }
    }

    @Test func anInvitationEndsWhenWithdrawnOrAfterTwoWeeks() async throws {
        try await Site.with(over: .inProcess) { site in
            let (guest, withdrawn) = try await (site.server.addUser("guest"), site.invite(.viewer))
            let open = try await site.owner.items(Invitation.self, at: "\(project)/invitations")
            #expect(open.map(\.url) == [nil])
            try await site.owner.call("DELETE", "\(project)/invitations/\(open[0].id)")
            #expect(try await guest.send(API.join, JoinRequest(secret: withdrawn)).status == 410)

            let forgotten = try await site.invite(.viewer)
            site.server.advanceClock(by: .days(14))
            #expect(try await guest.send(API.join, JoinRequest(secret: forgotten)).status == 410)
        }
    }
}
