import Foundation
import TestServer
import Testing
import TrigpointAPI

@testable import TrigpointCommon
@testable import TrigpointRoutes
@testable import TrigpointServer
@testable import TrigpointServices

struct PermissionTests {
    @Test func everyRouteHasARule() async throws {
        let routes = try await TestServer.with {
            $0.application.routes.all.map { "\($0.method.rawValue) \($0.path.pattern)" }
        }
        #expect(Set(routes).symmetricDifference(Rule.all.map(\.route)).sorted() == [])
    }

    @Test(arguments: [false, true])
    func everyVisitorIsAnsweredAsTheRulesSay(isPublic: Bool) async throws {
        try await Site.with {
            // Any text file can stand in for the bundle, which need not have been built.
            let folder = URL(filePath: $0.townsFile).deletingLastPathComponent()
            try? Data().write(to: folder.appending(path: "verifier.html"))
            $0.webFolder = folder.path
            $0.pushHosts = [PermissionFixture.pushHost]
        } body: { site in
            let features: [ProjectFeature] = [
                .feed, .places, .votes, .comments, .flags, .licences, .leaderboard, .map, .cleanUps, .egnss4all, .jobs,
                .contest,
            ]
            let switches = features.reduce(into: ["own_reports_only": false, "keeps_records": false]) {
                $0[$1.description] = true
            }
            try await site.edit(ProjectEdit(isPublic: isPublic, features: switches))
            let stage = try await PermissionFixture(site)
            for rule in Rule.all {
                var answers = ""

                for visitor in Visitor.allCases where visitor != .client {
                    answers += try await stage.answer(to: visitor, trying: rule)
                }
                let expected = isPublic ? rule.audience.inPublic : rule.audience.inPrivate
                #expect(answers == expected, "\(rule.method.rawValue) \(rule.address) \(rule.body ?? "")")
                let client = try await stage.answer(to: .client, trying: rule)
                #expect(client != "Y" || expected.first == "Y", "The client: \(rule.route)")
                // The page that confirms an address shows its button whatever the secret.
                if rule.address.contains(/secret\}|shared photo/), rule.route != "GET \(Pages.confirmMail.pattern)" {
                    #expect(
                        (client == "Y") == (rule.address.contains("{gallery secret}") && expected.first == "Y"),
                        "The client: \(rule.route)")
                }
            }
        }
    }
}
