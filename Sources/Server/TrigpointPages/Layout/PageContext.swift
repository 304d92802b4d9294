import HTTPBody
import HTTPServer
import TrigpointAPI
import TrigpointRoutes
import TrigpointServices

/// The request context that a page's handler receives.
struct PageContext: RequestContext {
    let layout: Layout
    private let base: APIContext

    init(_ base: APIContext, layout: Layout) { (self.base, self.layout) = (base, layout) }

    var request: Request { base.request }
    var caller: Caller { base.caller }
    var pathParameters: [String: String] { base.pathParameters }
    var limits: Limits { base.limits }
    var knownBrowsers: KnownBrowsers { base.knownBrowsers }

    func form(upTo limit: Int? = nil) async throws -> Form {
        Form(values: try await request.body.collectForm(upTo: limit ?? limits.maxJSONBytes))
    }

    func show(_ screen: Screen, status: Int = 200) -> Response {
        layout.response(screen, for: caller, notice: try? query(.notice), status: status)
    }

    /// Returns the URL of another page, with its path parameters filled in from the current request.
    func url(_ path: PathTemplate, _ arguments: Argument...) -> String {
        path.filled(with: path.parameters.map { Argument(Parameter($0.name, ""), pathParameters[$0.name]) } + arguments)
    }

    func redirect(to path: PathTemplate, notice: Notice? = nil) -> Response {
        .redirect(to: url(path, Argument(.notice, notice)))
    }

    /// Redirects and sets the session cookie. A nil `session` clears the cookie, which signs the browser out.
    func redirect(to url: String, signedInAs session: Session?) -> Response {
        var response = Response.redirect(to: url)
        if let user = session?.user ?? caller.user {
            response.headers.append("Set-Cookie", knownBrowsers.header(for: user, caller: caller))
        }
        SessionCookie.set(session, in: &response, caller: caller)
        return response
    }
}

extension Response {
    static func redirect(to url: String) -> Response { Response(status: 303, headers: ["Location": url]) }
}
