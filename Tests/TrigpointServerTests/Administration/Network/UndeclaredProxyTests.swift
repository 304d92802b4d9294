import Foundation
import TestServer
import Testing
import TrigpointAPI

@testable import TrigpointCommon
@testable import TrigpointServer
@testable import TrigpointServices

struct UndeclaredProxyTests {
    @Test func aBrowserThatHasSignedInBeforeCannotBeLockedOut() async throws {
        try await Site.with { site in
            try await site.addMember(.viewer)
            func cookie(of login: String) async throws -> String {
                String(try #require(await site.signIn(login)["Set-Cookie"]).prefix { $0 != ";" })
            }
            func signIn(with cookie: String, _ password: String = TestServer.password) async throws -> Int {
                var browser = site.server.stranger
                browser.headers["Cookie"] = cookie
                return try await browser.send(API.signIn, SignInRequest(login: "owner", password: password)).status
            }
            let (own, others) = try await (cookie(of: "owner"), cookie(of: "viewer"))
            for _ in 1...10 { _ = try await site.signIn("owner", "a wrong one") }

            let forged = "trigpoint_known=" + String(repeating: "0", count: 96)
            #expect(try await [signIn(with: others), signIn(with: forged), signIn(with: own)] == [429, 429, 201])
            let change = PasswordChange(currentPassword: TestServer.password, newPassword: TestServer.password)
            #expect(try await site.owner.send(API.changePassword, change).status == 204)
            for _ in 1...10 { #expect(try await signIn(with: own, "a wrong one") == 401) }
            #expect(try await signIn(with: own) == 429)
        }
    }

    @Test(arguments: [false, true])
    func theLogAndTheDoctorWarnOfAnUntrustedProxy(isTrusted: Bool) async throws {
        try await Site.with {
            $0.trustedProxies = isTrusted ? IPRange.loopback : []
        } body: { site in
            for _ in 1...2 {
                _ = try await site.owner.send("GET", project, headers: ["X-Forwarded-For": "203.0.113.7"])
            }
            let advice = "--trusted-proxy 127.0.0.1"
            #expect(site.server.log.count { $0.contains(advice) } == (isTrusted ? 0 : 1))
            var findings: [Doctor.Finding] = []
            await Doctor(site.server.options).runChecks { findings.append($0) }
            #expect(findings.contains { $0.verdict == .warning && $0.detail.contains(advice) } != isTrusted)
        }
    }
}
