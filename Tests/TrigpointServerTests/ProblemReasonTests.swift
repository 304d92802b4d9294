import Foundation
import TestServer
import Testing
import TrigpointAPI

@testable import TrigpointCommon
@testable import TrigpointCore
@testable import TrigpointServices

struct ProblemReasonTests {
    @Test func everyReasonInTheSourceHasItsSentenceAndArgumentsInEveryLanguage() throws {
        let call = /because(?:\(|: )\s*"(\w+)"(?:,\s*\[([^\]]*)\])?/
        let reasons = try Repository.sources(in: "Sources", ending: ".swift")
            .flatMap { $0.components(separatedBy: "because").dropFirst() }
            .compactMap { ("because" + $0).prefixMatch(of: call) }
            .map { match in
                Self.signature(String(match.1), (match.2 ?? "").matches(of: /"(\w+)":/).map { String($0.1) })
            }
        for language in Language.allCases {
            #expect(try Self.sentences(in: language).symmetricDifference(reasons).sorted() == [], "\(language)")
        }
    }

    @Test func theServerGivesEveryReasonThatHasASentence() async throws {
        var problems: [Problem] = [
            .wrongLogin, .signInRequired, .alreadyTaken("name", "ada"), .rateLimited(for: .minutes(3)), .linkExpired,
            .noSuchReport, .photoTooLarge("a.jpg", limit: 1000), .notAPicture("a.jpg"), .storageFull, .unavailable,
            .tooManyPixels("a.jpg", width: 9000, height: 9000, limit: 1_000_000), .internalError,
            .photoNeedsMemory("a.jpg", needed: 2, available: 1),
            .pictureUnreadable("a.jpg", cause: "it is cut short"), .deactivated, .locked, .rateLimited(for: .hours(5)),
            .noSuchPhoto, .forbidden(""), .indexing, .stillChanging, .recoveryUnavailable, .projectFull(quota: 1000),
            .timedOut(after: .seconds(30)), .nothingNew, .notFromShutter, .invitationOfAnother, .positionNeeded,
            .outsideBoundary(of: "Streets"), .entriesClosed, .resultIsFixed, .tooManyEntries(limit: 2),
            .followLinkEnded, .termsNotAccepted,
        ]
        try await Site.nearby { problems += try await refusals(of: $0) }
        problems += try validationErrors().map { .invalid("depth", $0) }
        let given = problems.map { problem in
            let names = (problem.arguments ?? [:]).keys.filter { $0 != "complaint" }
            return Self.signature(problem.reason ?? problem.detail, names)
        }
        #expect(try Self.sentences(in: .english).symmetricDifference(given).sorted() == [])
    }

    @Test func aPageWordsAProblemFromItsReasonAndCallsTheFieldByItsLabel() {
        let (long, rare) = (Problem.invalid("name", .tooLong(limit: 9)), Problem.invalid("name", "must rhyme"))
        #expect(long.detail(calling: "Your name") == "Your name must have at most 9 characters.")
        Language.$current.withValue(.german) {
            #expect(long.translated.detail(calling: "Name") == "Name: höchstens 9 Zeichen.")
            #expect(rare.translated.detail(calling: "Name") == "Name must rhyme.")
            #expect(Problem.alreadyTaken("name", "ada").translated.detail == "„ada“ ist schon vergeben.")
        }
    }

    @Test func theNicknameCheckGivesAReason() async throws {
        try await Site.nearby { site in
            let check: NicknameCheck = try await site.server.stranger.get("\(project)/nickname?name=a").decoded()
            #expect(check.reason == "too_short" && check.arguments?["least"] == "2")
        }
    }

    private static func signature(_ reason: String, _ arguments: [String]) -> String {
        "\(reason)(\(arguments.sorted().joined(separator: ", ")))"
    }

    /// Returns the signature of each reason that has a sentence in the language.
    private static func sentences(in language: Language) throws -> Set<String> {
        let sections = try [
            Repository.texts(of: language, in: "refusals", "problems"),
            Repository.texts(of: language, in: "refusals", "complaints"),
            Repository.texts(of: language, in: "pageRefusals"),
        ]
        return Set(sections.joined().map { signature($0.key, Template($0.value).names) })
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
