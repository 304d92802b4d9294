import Foundation
import TestServer
import Testing
import TrigpointAPI

@testable import TrigpointRoutes
@testable import TrigpointServer
@testable import TrigpointServices

@Suite(.serialized) struct PageTests {
    private let signInForm = "login=owner&password=\(TestServer.password)"

    @Test func noFormAcceptsAPostFromAnotherSite() async throws {
        try await Site.with { site in
            let forms = site.server.application.routes.all.filter {
                $0.operation == nil && $0.adapter == nil && $0.method != .get && !$0.acceptsOtherSites
            }
            #expect(!forms.isEmpty)
            #expect(
                site.server.application.routes.all.filter(\.acceptsOtherSites).map(\.path.pattern) == [
                    "/unsubscribe/{secret}"
                ])
            for var browser in [site.owner.browser, site.server.stranger.browser] {
                browser.headers["Origin"] = "https://example.org"
                for path in forms.map({ $0.path.pattern.replacing(/\{\w+\}/, with: "fields") }) {
                    let reply = try await browser.postForm(path, signInForm)
                    #expect(reply.status == 403 && reply.text.contains("Cross-site"), "\(path)")
                }
            }
        }
    }

    @Test func onlyThisSiteGetsTheCookiesSignInAndOnlyWhileTheBrowserHasNotSignedOut() async throws {
        try await Site.with { site async throws in
            func adoptedUser(_ client: TestClient) async throws -> String? {
                try await client.send(API.adoptSignIn).decoded(as: BrowserSignIn.self).session?.user.name
            }
            var browser = site.owner.browser
            #expect(try await adoptedUser(browser) == "owner")
            var withToken = browser
            withToken.token = site.owner.token
            #expect(try await adoptedUser(withToken) == nil)
            #expect(try await withToken.send(API.shareSignIn)["Set-Cookie"] == nil)

            var foreign = browser
            foreign.headers["Origin"] = "https://example.org"
            #expect(try await foreign.send(API.adoptSignIn).status == 403)
            browser.headers["Cookie"]? += "; trigpoint_sign_in=ended"
            #expect(try await adoptedUser(browser) == nil)
        }
    }

    @Test func signingInSetsAnHTTPOnlyCookieAndRedirectsOnlyWithinTheSite() async throws {
        try await Site.with { site in
            for (next, location) in [
                "/account": "/account", "//example.org": "/", "https://example.org": "/", "/%5Cexample": "/",
            ] {
                let reply = try await site.server.stranger.browser.postForm("/sign-in?next=\(next)", signInForm)
                #expect(reply["Location"] == location)
                #expect(reply["Set-Cookie"]?.hasSuffix("; HttpOnly; SameSite=Lax") == true)
            }
            try await site.server.restarted {
                $0.publicURL = URL(string: "https://photos.example.org")
            } body: { server in
                let reply = try await server.stranger.browser.postForm("/sign-in", signInForm)
                #expect(reply["Set-Cookie"]?.hasSuffix("; Secure") == true)
            }
        }
    }

    @Test func pagesEscapeWhatPeopleWroteAndShowThePublicNothingFromTheFile() async throws {
        try await Site.with(preset: "litter") { site in
            let markup = #""><script>alert(1)</script>"#
            let draft = ReportDraft(
                title: markup, description: markup, latitude: 50, longitude: 5, fields: ["a": .text(markup)])
            let report = try await site.owner.submit(
                draft, [photo { ($0.make, $0.model, $0.latitude, $0.longitude) = ("Acme", markup, 52.125, 4.875) }])
            try await site.owner.release(report)
            _ = try await site.owner.send(API.editProject, ProjectEdit(name: markup), Argument(.project, "fields"))
            let hidden = ["Acme", "52.125", "photo-1", "example.org", "/original", report.photos[0].sha256 ?? ""]

            for path in ["/", "/projects/fields", "/projects/fields/grid", "/projects/fields/reports/\(report.id)"] {
                let (member, stranger) = try await (site.owner.browser.get(path), site.server.stranger.get(path))
                for page in [member, stranger] {
                    #expect(page.text.contains("alert(1)") && !page.text.contains("<script>alert"), "\(path)")
                    let exceptions = try #require(page["Content-Security-Policy"]).matches(of: /[\w-]*unsafe[\w-]*/)
                    #expect(
                        exceptions.map(\.output)
                            == (page.text.contains("annotation-editor") ? ["wasm-unsafe-eval"] : []))
                }
                #expect(!stranger.text.contains("annotation-editor"))
                #expect(hidden.filter(stranger.body.containsText) == [], "\(path)")
            }
        }
    }
}
