import TestServer
import Testing
import TrigpointAPI

struct MembershipTests {
    @Test func aRemovedMemberNeedsANewInvitation() async throws {
        try await Site.with(over: .inProcess) { site in
            func join(_ client: TestClient, by secret: String) async throws -> Int {
                try await client.call("POST", "\(api)/join", #"{"secret":"\#(secret)"}"#).status
            }
            let (used, other) = try await (site.invite(.contributor, uses: 9), site.invite(.reviewer, uses: 9))
            let (ada, bo) = try await (site.server.addUser("ada"), site.server.addUser("bo"))
            #expect(try await join(ada, by: used) == 200)
            try await site.owner.call("DELETE", "\(project)/members/ada")

            #expect(try await [join(ada, by: used), join(ada, by: other), ada.get(project).status] == [410, 410, 404])
            // The link that Ada used does not work for a second account either. Other people's links still work.
            #expect(try await [join(bo, by: used), join(bo, by: other)] == [410, 200])
            #expect(try await join(ada, by: site.invite(.contributor)) == 200)

            try await site.owner.call("PUT", "\(project)/members/bo", #"{"role":"viewer"}"#)
            #expect(try await join(bo, by: other) == 410)
        }
    }

    @Test func someoneWhoLeftCanComeBackByTheSameInvitation() async throws {
        try await Site.with(over: .inProcess) { site in
            let (secret, ada) = try await (site.invite(.contributor, uses: 2), site.server.addUser("ada"))
            for _ in 1...2 {
                #expect(try await ada.call("POST", "\(api)/join", #"{"secret":"\#(secret)"}"#).status == 200)
                #expect(try await ada.call("DELETE", "\(project)/members/ada").status == 204)
            }
        }
    }

    @Test func withOwnReportsOnlyAContributorLearnsOfNoOtherMemberAndNoOtherArea() async throws {
        try await Site.with(over: .inProcess) { site in
            let farmer = try await site.addMember(.contributor, named: "farmer")
            let (neighbour, client) = try await (
                site.addMember(.contributor, named: "hushneighbour"), site.addMember(.viewer, named: "hushviewer")
            )
            let own: Area = try await site.owner.addArea("Own meadow").decoded()
            let foreign: Area = try await site.owner.addArea("Hush meadow", corners: square(50)).decoded()
            let task = try await site.owner.assign(to: "farmer") { $0.area = own.id }
            _ = try await site.owner.assign(to: "hushneighbour") { $0.area = foreign.id }
            let report = try await farmer.submit()
            try await neighbour.submit()
            _ = try await site.mail(report, from: client)
            let path: WalkedPath = try await farmer.addPath(corners: square(50)).decoded()

            let endpoints = [
                "", "/members", "/areas", "/areas/\(foreign.id)", "/tasks", "/tasks/\(task.id)", "/reports",
                "/reports/\(report.id)", "/events?report=\(report.id)", "/paths/\(path.id)", "/devices", "/mail",
                "/export?format=csv", "/export?layer=areas&format=csv",
            ]
            for endpoint in endpoints {
                let replies = try await [
                    farmer.get(project + endpoint), farmer.browser.get("/projects/fields" + endpoint),
                ]
                #expect(!replies.contains { $0.text.lowercased().contains("hush") }, "\(endpoint)")
            }
            #expect(try await farmer.items(Member.self, at: "\(project)/members").map(\.user.name) == ["farmer"])
            #expect(try await farmer.areas() == ["Own meadow"])
            #expect(try await farmer.get("\(project)/export?format=geojson&layer=areas").status == 403)
            #expect(try await client.get("\(project)/export?format=geojson&layer=areas").text.contains("Hush"))

            try await site.owner.call("PATCH", project, #"{"features":{"own_reports_only":false}}"#)
            #expect(try await farmer.items(Member.self, at: "\(project)/members").count == 4)
            #expect(try await farmer.areas().count == 2)
        }
    }
}
