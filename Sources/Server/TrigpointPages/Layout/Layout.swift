import Foundation
import HTML
import HTTPServer
import TrigpointAPI
import TrigpointCommon
import TrigpointServices

/// The HTML frame that every page shares, and its security headers.
package struct Layout: Sendable {
    let assets: Assets
    /// The other servers that maps load tiles from, for the Content Security Policy.
    let tileHosts: String
    private let securityPolicy: String

    package init(options: ServerOptions) throws {
        let log = Log(options: options)
        assets = try Assets(folder: options.webFolder, log: log)
        for language in Language.allCases where language != .english && language.translation == nil {
            log.error("pages will be in English: share/trigpoint/locales/\(language.rawValue).json cannot be read.")
        }
        tileHosts = options.tileHosts
        securityPolicy = """
            default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: \(tileHosts); \
            media-src 'self' blob:; connect-src 'self'; frame-src 'self'; \
            form-action 'self'; base-uri 'none'; frame-ancestors 'none'
            """
    }

    func response(_ screen: Screen, for caller: Caller, notice: Notice? = nil, status: Int = 200) -> Response {
        let document = HTML.document(language: Language.current.rawValue) {
            head(screen, origin: caller.origin)
            Tag.body(
                bodyAttributes(in: screen.projectTab?.project) + [
                    .data("areas", screen.projectTab?.project.areasURL),
                    .data("home", screen.projectTab?.project.homeViewURL),
                    .classes(screen.publicProject.map { _ in "public" }),
                ]
            ) {
                Tag.a("skip-link", .href("#content")) { localized("Skip to content") }
                banner(screen, for: caller)
                Tag.main(.id("content"), .classes("shape-\(screen.shape)")) {
                    if screen.projectTab?.project.isChanging == true, screen.shape != .full { runningChangeCallout() }
                    if let notice, !notice.text.isEmpty { Tag.p("toast", .role("status")) { notice.text } }
                    screen.body
                }
                if screen.shape != .full { footer(screen, for: caller) }
            }
        }
        var response = response(document, status: status)
        if screen.runsWebAssembly {
            response.headers["Content-Security-Policy"] = securityPolicy.replacing(
                "script-src 'self'", with: "script-src 'self' 'wasm-unsafe-eval'")
        }
        return response
    }

    /// Returns a page without the banner, which any site may embed in an iframe.
    func embeddable(_ project: Project, _ content: HTML) -> Response {
        var response = response(
            HTML.document(language: Language.current.rawValue) {
                head(Screen(project.name, in: (project, .reports)) { HTML.empty }, origin: "")
                Tag.body(bodyAttributes(in: project) + [.data("home", project.homeViewURL)]) { content }
            })
        response.headers["Content-Security-Policy"] = securityPolicy.replacing("; frame-ancestors 'none'", with: "")
        return response
    }

    /// Returns a page for an outsider, with no banner and no link to anything else. Search engines are asked to skip it.
    func unlisted(titled title: String, _ content: HTML) -> Response {
        response(
            HTML.document(language: Language.current.rawValue) {
                Tag.head {
                    Tag.meta(.name("viewport"), .content("width=device-width, initial-scale=1"))
                    Tag.meta(.name("robots"), .content("noindex, nofollow"))
                    Tag.title { title }
                    sharedAssets
                }
                Tag.body("client", .data("phrases", Language.current.scriptPhrases)) { content }
            })
    }

    func response(_ html: HTML, status: Int = 200) -> Response {
        let headers: Headers = [
            "Content-Type": "text/html; charset=utf-8",
            "Content-Security-Policy": securityPolicy,
            // Tile servers require the origin, but must not get the path, which may contain a link's secret.
            "Referrer-Policy": "strict-origin",
        ]
        return Response(status: status, headers: headers, body: .data(Data(html.markup.utf8)))
    }

    private func bodyAttributes(in project: Project?) -> [Attribute] {
        [.data("layers", project.map { API.mapLayers.path.url($0) }), .data("phrases", Language.current.scriptPhrases)]
    }

    private func head(_ screen: Screen, origin: String) -> HTML {
        Tag.head {
            Tag.meta(.name("viewport"), .content("width=device-width, initial-scale=1"))
            Tag.title {
                [screen.title, screen.projectTab?.project.name, screen.publicProject?.organisation ?? "Trigpoint"]
                    .compactMap(\.self).reduce(into: []) { if !$0.contains($1) { $0.append($1) } }.joined(
                        separator: " · ")
            }
            if screen.isUnlisted { Tag.meta(.name("robots"), .content("noindex, nofollow")) }
            if let project = screen.projectTab?.project, project.isPublic, let preview = screen.preview {
                preview.tags(in: project, origin: origin)
            }
            sharedAssets
            if let project = screen.publicProject, let colour = project.site.colour {
                Tag.link(
                    .rel("stylesheet"),
                    .href(Pages.siteStyles.url(project, Argument(.assetVersion, String(colour.dropFirst())))))
            }
        }
    }

    @HTMLBuilder private var sharedAssets: HTML {
        Tag.link(.rel("icon"), .href(assets.url("icon.svg")))
        Tag.link(.rel("stylesheet"), .href(assets.url("console.css")))
        Tag.script(src: assets.url("console.js"))
    }

    private func banner(_ screen: Screen, for caller: Caller) -> HTML {
        if let project = screen.publicProject, project.hasPublicSite {
            return siteBanner(project, hasButton: screen.shape == .wide || screen.shape == .full)
        }
        return Tag.header("banner") {
            if let project = screen.publicProject {
                Tag.a("brand own-brand", .href(project.frontPage)) { project.brand }
            } else {
                Tag.a("brand", .href(Pages.home.filled()), .aria("label", localized("Trigpoint: all projects"))) {
                    Tag.img(.src(assets.url("icon.svg")), .alt(""), .width(28), .height(28))
                    Tag.span { "Trigpoint" }
                }
            }
            if let (project, current) = screen.projectTab {
                if screen.publicProject?.organisation != project.name {
                    Tag.a("banner-project", .href(project.frontPage)) { project.name }
                }
                projectTabs(project, current: current)
            }
            Tag.nav("banner-account", .aria("label", localized("Account"))) {
                if let user = caller.user {
                    if user.isAdmin { Tag.a(.href(Pages.users.filled())) { localized("Admin") } }
                    Tag.a(.href(Pages.inbox.filled())) {
                        localized("Inbox") + " "
                        if caller.unreadCount > 0, screen.title != localized("Inbox") {
                            Tag.span("unread", .title(localized("Unread"))) {
                                caller.unreadCount < 100 ? "\(caller.unreadCount)" : "99+"
                            }
                        }
                    }
                    Tag.a("who", .href(Pages.account.filled()), .aria("label", localized("Account of \(user.name)"))) {
                        avatar(user.name)
                        Tag.span("who-name") { user.name }
                    }
                } else if screen.shape != .card {
                    let here = screen.preview?.path ?? screen.projectTab?.project.frontPage
                    Tag.a("button", .href(Pages.signIn.filled(with: Argument(.next, here)))) { localized("Sign in") }
                }
            }
        }
    }

    private func siteBanner(_ project: Project, hasButton: Bool) -> HTML {
        Tag.header("banner site-banner") {
            Tag.a("brand own-brand", .href(Pages.site.url(project))) { project.brand }
            if hasButton, project.acceptsAnonymousReports {
                Tag.a("button primary", .href(Pages.sendReport.url(project))) { localized("Report a problem") }
            }
        }
    }

    private func footer(_ screen: Screen, for caller: Caller) -> HTML {
        Tag.footer("site-footer") {
            if let project = screen.publicProject {
                Tag.a(.href(Pages.terms.url(project))) { localized("Terms and privacy") }
                if project.hasPublicSite {
                    if project.acceptsAnonymousReports {
                        Tag.a(.href(FieldAppLink.reporting(to: project))) { localized("Use the app") }
                    }
                    if caller.user == nil {
                        Tag.a(
                            .href(Pages.signIn.filled(with: Argument(.next, screen.preview?.path ?? project.frontPage)))
                        ) { localized("Sign in") }
                    } else {
                        Tag.a(.href(Pages.home.filled())) { localized("All projects") }
                    }
                }
            }
            Tag.span { "Trigpoint \(BuildInfo.version)" }
            if screen.publicProject == nil { Tag.a(.href(Pages.apiReference.filled())) { "API" } }
            Tag.a(.href(assets.url("notices.txt"))) { localized("Licences and credits") }
        }
    }
}

extension Screen {
    /// The public project whose own name and colour frame the page, as they do for everyone with no role in it.
    fileprivate var publicProject: Project? {
        projectTab.flatMap { $0.project.isPublic && $0.project.role == nil ? $0.project : nil }
    }
}

extension Project {
    @HTMLBuilder var brand: HTML {
        if let logo = letterhead?.logoURL { Tag.img("own-logo", .src(logo), .alt("")) }
        Tag.span { organisation }
    }

    /// Nil for a project that has no place of its own, whose maps show all of its reports.
    fileprivate var homeViewURL: String? { handlesReports || site.homeView != nil ? API.homeView.path.url(self) : nil }
}
