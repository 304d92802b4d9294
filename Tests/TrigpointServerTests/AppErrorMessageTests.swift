import Foundation
import TestServer
import Testing
import TrigpointAPI

@testable import TrigpointCommon
@testable import TrigpointCore
@testable import TrigpointServices

/// The field app translates an error by matching its English text, so rewording one must make this test fail.
struct AppErrorMessageTests {
    @Test func eachPatternInTheAppMatchesAServerMessage() async throws {
        var problems: [Problem] = [
            .wrongLogin, .signInRequired, .alreadyTaken("name", "ada"), .rateLimited(for: .minutes(3)), .linkExpired,
            .noSuchReport, .photoTooLarge("a.jpg", limit: 1000), .notAPicture("a.jpg"), .storageFull, .unavailable,
            .tooManyPixels("a.jpg", width: 9000, height: 9000, limit: 1_000_000), .internalError,
            .pictureUnreadable("a.jpg", cause: "it is cut short"), Problem(507, .quotaExceeded, "", ""),
            .deactivated, .locked,
        ]
        try await Site.nearby { problems += try await refusals(of: $0) }
        let complaints =
            try validationErrors().map(\.description)
            + problems.compactMap { problem in
                problem.field.map { String(problem.detail.dropFirst($0.count + 1).dropLast()) }
            }
        let sentences = complaints + problems.map { "\($0.code) \($0.detail)" }

        let file = URL(filePath: "\(#filePath)/../../../web/app/text/refusals.ts").standardized
        let patterns = try String(contentsOf: file, encoding: .utf8).matches(of: /\n  \w+: \/(.+)\/,/).map {
            String($0.1)
        }
        #expect(patterns.count > 40)
        for pattern in patterns {
            let regex = try Regex(pattern)
            #expect(sentences.contains { $0.contains(regex) }, "\(pattern)")
        }
    }

    private func validationErrors() throws -> [ValidationError] {
        let form = ReportForm(key: "", name: "", fields: [FormField("depth", .number), FormField("due", .date)])
        let ambiguous = form.check(["depth": .text("1,234"), "due": .text("01/02/2026")]).faults.map(\.complaint)
        let ranges = [false, true].flatMap { isDate in
            [("1", "2"), ("1", nil), (nil, "2")].map { ValidationError.outOfRange(least: $0, most: $1, isDate: isDate) }
        }
        return ambiguous + ranges + [
            .required, .controlCharacters, .notANumber, .tooManyDigits, .notADate, .shortYear, .noSuchDay, .notYesOrNo,
            .severalChoices, .tooLong(limit: 9), .tooManyChoices(limit: 9), .notAChoice("c", choices: ["a", "b"]),
        ]
    }

    private func refusals(of site: Site) async throws -> [Problem] {
        let (owner, stranger, ada) = (site.owner, site.server.stranger, try await site.join("ada"))
        let invitation = try await site.invite(.viewer)
        func enter(_ json: String) async throws -> TestClient.Reply {
            try await stranger.call("POST", "\(project)/participants", json)
        }
        func signUp(_ name: String, _ password: String) async throws -> TestClient.Reply {
            try await stranger.send(
                API.join, JoinRequest(secret: invitation, account: NewAccount(name: name, password: password)))
        }
        func post(under community: CommunitySettings) async throws -> TestClient.Reply {
            try await site.edit(
                ProjectEdit(
                    community: CommunityEdit(opensOn: .set(community.opensOn), closesOn: .set(community.closesOn))))
            return try await ada.post(ReportDraft(title: "Gate"), [photo()])
        }
        var replies = try await [
            enter(#"{"nickname":"a"}"#), enter(#"{"nickname":"a b"}"#), signUp("-", TestServer.password),
            signUp("bo", "x"),
            owner.call("PATCH", "\(api)/account", #"{"email":"x","current_password":"\#(TestServer.password)"}"#),
            owner.call("PUT", "\(api)/account/password", #"{"current_password":"wrong","new_password":"long enough"}"#),
            owner.call("DELETE", "\(project)/members/owner"), owner.get("\(api)/projects/none"),
            ada.get("\(project)/members"),
            post(under: CommunitySettings(opensOn: CalendarDate("2999-01-01"))),
            post(under: CommunitySettings(closesOn: CalendarDate("2001-01-01"))),
        ]
        try await owner.call("PUT", "\(project)/blocks/ada")
        replies.append(try await post(under: CommunitySettings()))

        try await site.edit(ProjectEdit(features: ["anonymous_reports": true, "open_joining": false]))
        let phone: Joined = try await enter(#"{"anonymous":true}"#).decoded()
        replies += try await [
            enter(#"{"nickname":"cy"}"#), owner.using(token: phone.session?.token).vote(1, on: owner.publish("Gate")),
        ]
        return replies.compactMap(\.problem)
    }
}
