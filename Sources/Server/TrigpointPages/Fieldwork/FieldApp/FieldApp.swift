import Cryptography
import Foundation
import HTML
import HTTPServer
import Imaging
import Passwords
import TrigpointAPI
import TrigpointCommon
import TrigpointRoutes
import TrigpointServices

/// Serves the field app: one page, its files, and the service worker that caches them on the phone.
package struct FieldApp: Sendable {
    private static let workerName = "service-worker.js"

    private let assets: Assets
    private let page: Response
    private let worker: Response
    /// A hash that changes with any file, and with any setting that is embedded in the page.
    private let release: String

    package init(layout: Layout, limits: Limits) throws {
        assets = try layout.assets.inSubfolder("app")
        let securityPolicy = """
            default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; connect-src 'self'; \
            img-src 'self' data: blob: \(layout.tileHosts); manifest-src 'self'; form-action 'self'; base-uri 'none'; \
            frame-ancestors 'none'; media-src 'self' blob:
            """
        let shell = Self.shell(with: Self.fixedLimits + limits.attachmentAttributes)
        var page = layout.response(shell)
        page.headers["Content-Security-Policy"] = securityPolicy
        self.page = page
        release = String(SHA256Digest(of: assets.version + shell.markup + securityPolicy).description.prefix(16))

        // The PNG icons are not cached: only installation and push notifications use them, and both need the network.
        let files = [""] + assets.names.filter { $0 != Self.workerName && !$0.hasSuffix(".png") }
        let manifest: JSON = [
            "version": .string(release), "files": .array(files.map { .string(FieldAppLink.address + $0) }),
        ]
        let script =
            try Data("const release = ".utf8) + JSONEncoder().encode(manifest) + Data(";\n".utf8)
            + (assets.content(of: Self.workerName) ?? Data())
        worker = Response(
            headers: ["Content-Type": "text/javascript; charset=utf-8", "Content-Security-Policy": securityPolicy],
            body: .data(script))
    }

    func page(for request: Request) -> Response {
        request.path == FieldAppLink.address ? withReleaseHeader(page) : .redirect(to: FieldAppLink.address)
    }

    func file(for context: PageContext) throws -> Response {
        try withReleaseHeader(context.path(.asset) == Self.workerName ? worker : assets.response(to: context))
    }

    /// Adds the release header. The service worker caches only files of its own release, so versions never mix.
    private func withReleaseHeader(_ plain: Response) -> Response {
        var response = plain
        response.headers["Trigpoint-Release"] = release
        response.headers["Cache-Control"] = "no-cache"
        return response
    }

    /// The limits that are embedded in the page, so that the app has them offline and before sign-in.
    private static var fixedLimits: [Attribute] {
        [
            .data("max-title", String(TextLimit.title)), .data("max-text", String(TextLimit.text)),
            .data("min-password", String(PasswordHash.lengths.lowerBound)),
            .data("max-voice-seconds", String(VoiceNote.maxSeconds)),
            .data("max-views", String(Statistics.maxViewsAtOnce)),
            .data("max-marks", String(Annotations.maxMarks)), .data("max-mark-text", String(Mark.maxTextLength)),
            .data("max-job-number", String(SiteJob.maxNumberLength)),
            .data("picture-types", PictureFormat.pickerTypes.joined(separator: ",")),
        ]
    }

    private static func shell(with limits: [Attribute]) -> HTML {
        HTML.document(language: "en") {
            Tag.head {
                Tag.meta(.name("viewport"), .content("width=device-width, initial-scale=1, viewport-fit=cover"))
                Tag.meta(.name("theme-color"), .content("#0c100f"))
                Tag.title { "Trigpoint" }
                Tag.link(.rel("manifest"), .href(FieldAppLink.address + "manifest.webmanifest"))
                Tag.link(.rel("icon"), .href(FieldAppLink.address + "icon.svg"))
                Tag.link(.rel("apple-touch-icon"), .href(FieldAppLink.address + "icon-192.png"))
                Tag.link(.rel("stylesheet"), .href(FieldAppLink.address + "app.css"))
                Tag.script(src: FieldAppLink.address + "app.js")
            }
            Tag.body(limits) { Tag.div(.id("app")) }
        }
    }
}

extension PageRoutes {
    mutating func addFieldApp(_ app: FieldApp) {
        addPage(.get, Pages.fieldApp) { context in app.page(for: context.request) }
        addPage(.get, Pages.fieldAppFile) { context in try app.file(for: context) }
    }
}
