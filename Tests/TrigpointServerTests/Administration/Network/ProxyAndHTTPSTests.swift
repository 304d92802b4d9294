import Foundation
import TestServer
import Testing

@testable import TrigpointCommon
@testable import TrigpointServer
@testable import TrigpointServices

struct ProxyAndHTTPSTests {
    private let signInForm = "login=owner&password=\(TestServer.password)"
    private let forwarded = [
        "X-Forwarded-For": "203.0.113.7", "X-Forwarded-Proto": "https", "X-Forwarded-Host": "photos.example.org:443",
        "Origin": "https://photos.example.org",
    ]

    @Test func underHTTPSTheOriginAndTheCookieAreSecure() async throws {
        let pair = try await SelfSigned()
        try await TestServer.with {
            $0.transport = .https(certificateFile: pair.certificate, keyFile: pair.key)
        } body: { server in
            _ = try await server.addUser("owner")
            let host = "photos.example.org:\(server.url.port ?? 0)"
            func signIn(from origin: String) async throws -> String {
                try await ExternalTool.curl(
                    "https://\(host)/sign-in", trusting: pair.certificate,
                    ["--include", "--header", "Origin: \(origin)", "--data", signInForm]
                ).text
            }
            #expect(try await signIn(from: "https://\(host)").contains("SameSite=Lax; Secure"))
            #expect(try await signIn(from: "http://\(host)").hasPrefix("HTTP/1.1 403"))
            #expect(server.listening?.setUpLink?.hasPrefix("https://") == true)
        }
    }

    @Test(arguments: [[], ["10.0.0.0/8", "::1"]])
    func forwardedHeadersFromOtherPeersAreIgnored(proxies: [String]) async throws {
        try await behind(proxies) { site in
            var browser = site.owner.browser
            browser.headers.merge(forwarded) { $1 }
            #expect(try await browser.postForm("/sign-in", signInForm).status == 403)
            #expect(site.server.log.last?.contains(" 127.0.0.1 POST") == true)
            let page = try await browser.get("/projects/fields/phones").text
            #expect(page.contains("\(site.server.url)/app/#project=fields"))
        }
    }

    @Test func aTrustedProxyGivesTheOrigin() async throws {
        try await behind(["127.0.0.1"]) { site in
            var browser = site.owner.browser
            browser.headers.merge(forwarded) { $1 }
            #expect(try await browser.postForm("/sign-in", signInForm)["Set-Cookie"]?.hasSuffix("; Secure") == true)
            let page = try await browser.get("/projects/fields/phones").text
            #expect(page.contains("https://photos.example.org/app/#project=fields") && !page.contains("will refuse"))

            browser.headers["X-Forwarded-Proto"] = "http"
            #expect(try await browser.get("/projects/fields/phones").text.contains("will refuse the camera"))
        }
    }

    @Test func theClientIsTheLastAddressThatIsNotAProxy() async throws {
        try await behind(["127.0.0.0/8", "10.0.0.0/9"]) { site in
            for (hops, client) in [
                "198.51.100.1, 203.0.113.7, 10.127.0.1": "203.0.113.7", "203.0.113.7, 10.128.0.1": "10.128.0.1",
                "203.0.113.7:5012": "203.0.113.7", "[2001:DB8::7]:5012": "2001:db8::7",
                "203.0.113.7, ::ffff:10.0.0.1": "203.0.113.7", "203.0.113.7, unknown": "127.0.0.1",
            ] {
                _ = try await site.owner.send("GET", project, headers: ["X-Forwarded-For": hops])
                #expect(site.server.log.last?.contains(" \(client) GET") == true, "\(hops)")
            }
        }
    }

    @Test func wrongPasswordsCountAgainstTheClientAndNotTheProxy() async throws {
        try await behind(["127.0.0.1"]) { site in
            var browser = site.server.stranger.browser
            browser.headers["X-Forwarded-For"] = "203.0.113.7"
            for _ in 1...10 { _ = try await browser.postForm("/sign-in", "login=owner&password=mistaken") }
            #expect(try await browser.postForm("/sign-in", signInForm).status == 429)
            browser.headers["X-Forwarded-For"] = "203.0.113.8"
            #expect(try await browser.postForm("/sign-in", signInForm).status == 303)
        }
    }

    @Test(arguments: ["", "/8", "proxy", "10.0.0.0/", "10.0.0.0/33", "10.0.0.0/-1", "::/129", "10.0.0/8"])
    func aMalformedRangeIsRefused(text: String) { #expect(IPRange(text) == nil) }

    private func behind(_ proxies: [String], _ body: (Site) async throws -> Void) async throws {
        try await Site.with({ $0.trustedProxies = proxies.compactMap(IPRange.init) }, body: body)
    }
}
