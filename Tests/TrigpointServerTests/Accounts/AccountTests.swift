import Foundation
import TestServer
import Testing
import TrigpointAPI

@testable import TrigpointServer
@testable import TrigpointServices
@testable import TrigpointStore

@Suite(.serialized) struct AccountTests {
    private let session = "\(api)/session"

    @Test func theSetUpLinkMakesOneAdmin() async throws {
        try await TestServer.with { server in
            let link = secret(of: server.listening?.setUpLink)
            @Sendable func setUp(_ secret: String, password: String = TestServer.password) async throws
                -> TestClient.Reply
            {
                let account = NewAccount(name: "admin-\(UUID().uuidString.prefix(8))", password: password)
                return try await server.stranger.send(API.setUp, SetUpRequest(secret: secret, account: account))
            }
            #expect(try await setUp("guess").outcome == "410 link_expired")
            #expect(try await setUp(link, password: "short").outcome == "422 invalid_field password")
            let replies = try await concurrently(3) { try await setUp(link) }.sorted { $0.status < $1.status }
            #expect(replies.map(\.status) == [201, 410, 410])
            #expect(try replies[0].decoded(as: Session.self).user.isAdmin)
            try await server.restarted { #expect($0.listening?.setUpLink == nil) }
        }
    }

    @Test func signsInByNameOrAddressAndOutAgain() async throws {
        try await Site.with { site in
            for login in ["owner", " OWNER ", "Owner@Example.org"] {
                let client = try await site.signedIn(login)
                #expect(try await client.get(session).decoded(as: User.self).name == "owner")
                #expect(try await client.call("DELETE", session).status == 204)
                #expect(try await client.get(session).outcome == "401 sign_in_required")
            }
            let (wrong, unknown) = try await (site.signIn("owner", "a wrong one"), site.signIn("nobody"))
            #expect(wrong.outcome == "401 wrong_password" && wrong.problem == unknown.problem)
        }
    }

    @Test func passwordGuessesAreRateLimitedEvenInParallel() async throws {
        try await Site.with { site in
            let guesses = try await concurrently(12) { try await site.signIn("owner", "a wrong one").status }
            #expect(guesses.sorted() == Array(repeating: 401, count: 10) + [429, 429])
            let refusal = try await site.signIn("owner@example.org")
            #expect(refusal.outcome == "429 rate_limited" && refusal["Retry-After"] != nil)
            site.server.advanceClock(by: .minutes(15))
            #expect(try await site.signIn("owner").status == 201)
        }
    }

    @Test func aNewPasswordEndsOtherSignInsButNotTokens() async throws {
        try await Site.with { site in
            let (here, elsewhere) = try await (site.signedIn("owner"), site.signedIn("owner"))
            for (current, outcome) in [
                ("a wrong one", "403 wrong_password current_password"), (TestServer.password, "204"),
            ] {
                let change = PasswordChange(currentPassword: current, newPassword: "a better one")
                #expect(try await here.send(API.changePassword, change).outcome == outcome)
            }
            #expect(
                try await [here.get(session), elsewhere.get(session), site.owner.get(session)].map(\.status) == [
                    200, 401, 200,
                ])
            #expect(
                try await [site.signIn("owner"), site.signIn("owner", "a better one")].map(\.status) == [401, 201])
        }
    }

    @Test func onlyTheNewestResetLinkWorksOnceAndForADay() async throws {
        try await Site.with { site in
            let admin = try await site.server.addUser("admin", isAdmin: true)
            func link() async throws -> ResetLink {
                try await admin.call("POST", "\(api)/users/owner/reset-link").decoded()
            }
            func use(_ link: ResetLink) async throws -> Int {
                let reset = PasswordReset(secret: secret(of: link.url), password: "a better one")
                return try await site.server.stranger.send(API.resetPassword, reset).status
            }
            let (older, newer) = try await (link(), link())
            #expect(try await [use(older), use(newer), use(newer)] == [410, 201, 410])
            #expect(try await site.owner.get(session).status == 401)
            #expect(try await site.signIn("owner", "a better one").status == 201)

            let (overtaken, owner) = try await (link(), site.signIn("owner", "a better one").decoded(as: Session.self))
            let change = PasswordChange(currentPassword: "a better one", newPassword: "a third password")
            #expect(try await site.owner.using(token: owner.token).send(API.changePassword, change).status == 204)
            #expect(try await use(overtaken) == 410)

            let forgotten = try await link()
            site.server.advanceClock(by: .days(1))
            #expect(try await use(forgotten) == 410)
        }
    }

    @Test func aSignInExpiresUnusedAndATokenOnlyWhenRevoked() async throws {
        try await Site.with { site in
            let (used, unused) = try await (site.signedIn("owner"), site.signedIn("owner"))
            let token: Token = try await site.owner.send(API.createToken, TokenRequest(name: "Script")).decoded()
            let script = site.owner.using(token: token.secret)
            site.server.advanceClock(by: .days(89))
            #expect(try await used.get(session).status == 200)
            site.server.advanceClock(by: .days(2))
            #expect(
                try await [used.get(session), unused.get(session), script.get(session)].map(\.status) == [
                    200, 401, 200,
                ])

            let listed = try await site.owner.items(Token.self, at: "\(api)/tokens").first { $0.id == token.id }
            #expect(listed?.secret == nil && listed?.lastUsedAt != nil)
            try await site.owner.call("DELETE", "\(api)/tokens/\(token.id)")
            #expect(try await script.get(session).status == 401)
        }
    }

    @Test func namesAndAddressesAreUniqueAndCannotBeMistakenForEachOther() async throws {
        try await Site.with { site in
            let invitation = try await site.invite(.viewer)
            func join(_ name: String, _ email: String? = nil) async throws -> String {
                let account = NewAccount(name: name, email: email, password: TestServer.password)
                return try await site.server.stranger.send(API.join, JoinRequest(secret: invitation, account: account))
                    .outcome
            }
            #expect(try await join("ＯＷＮＥＲ") == "409 name_taken name")
            #expect(try await join("second", "OWNER@example.org") == "409 name_taken email")
            // U+0D4E is a letter that makes one character with whatever follows it.
            for name in [
                "owner@example.org", "\u{0D4E}@example.org", "\u{0D4E}/x", "..", "owner\u{200D}", "owner\u{FE0F}",
            ] {
                #expect(try await join(name) == "422 invalid_field name", "\(name.debugDescription)")
            }
            for email in ["second", "a@b@c", "a@b,\u{301}c", "a \u{301}@b"] {
                #expect(try await join("second", email) == "422 invalid_field email", "\(email.debugDescription)")
            }
            #expect(try await join("किसान_2") == "200")
        }
    }

    @Test func nothingSecretReachesTheStoreOrTheLog() async throws {
        try await Site.with { site in
            let admin = try await site.server.addUser("admin", isAdmin: true)
            let reset: ResetLink = try await admin.call("POST", "\(api)/users/owner/reset-link").decoded()
            let (invitation, setUp) = (try await site.invite(.viewer), secret(of: site.server.listening?.setUpLink))
            let signIn = try #require(await site.signedIn("owner").token)
            _ = try await site.signIn("password typed as name")
            for path in [
                reset.url, "/join/\(invitation)", "/set-up/\(setUp)", "/jion/\(invitation)", "/healthz?t=\(signIn)",
            ] {
                _ = try await site.owner.get(path)
            }
            let copy = URL(filePath: site.server.options.dataFolder + ".sqlite")
            try await site.store.pool.saveCopy(at: copy.path)
            let written =
                try await site.server.files(in: "") + [Data(contentsOf: copy), Data(site.server.log.joined().utf8)]
            #expect(
                written.contains { $0.containsText("owner@example.org") }
                    && written.contains { $0.containsText("GET /healthz 200") })
            for secret in [
                TestServer.password, "password typed as name", signIn, admin.token ?? "", invitation, setUp,
                secret(of: reset.url),
            ] {
                #expect(!written.contains { $0.containsText(secret) }, "\(secret)")
            }
        }
    }

    @Test func aCookieChangesSomethingOnlyFromTheSitesOwnPages() async throws {
        try await Site.with { site in
            var browser = site.server.stranger
            browser.headers["Cookie"] = "trigpoint_session=\(try await site.signedIn("owner").token ?? "")"
            #expect(try await browser.get(session).status == 200)
            let (own, refused) = (site.server.url.absoluteString, "403 cross_site_request")
            let cases: [([String: String], String)] = [
                ([:], refused), (["Origin": "null"], refused), (["Origin": "https://example.org"], refused),
                (["Origin": own + "0"], refused), (["Origin": own, "Sec-Fetch-Site": "same-site"], refused),
                (["Origin": own], "201"), (["Sec-Fetch-Site": "same-origin"], "201"),
            ]
            for (headers, outcome) in cases {
                let reply = try await browser.send(
                    "POST", "\(api)/tokens", headers: headers, body: Data(#"{"name":"a"}"#.utf8))
                #expect(reply.outcome == outcome, "\(headers)")
            }
            browser.headers["Cookie"] = "trigpoint_session=stale"
            #expect(try await [browser.get("/healthz"), browser.get(session)].map(\.status) == [200, 401])
        }
    }
}

extension Site {
    func signIn(_ login: String, _ password: String = TestServer.password) async throws -> TestClient.Reply {
        try await server.stranger.send(API.signIn, SignInRequest(login: login, password: password))
    }

    fileprivate func signedIn(_ login: String) async throws -> TestClient {
        owner.using(token: try await signIn(login).decoded(as: Session.self).token)
    }
}
