import HTML
import HTTPServer
import TrigpointAPI
import TrigpointCommon
import TrigpointServices

extension Layout {
    /// Returns an error page with links to continue from, or a redirect if the caller must sign in.
    package func response(for refusal: Problem, to request: Request, from caller: Caller) -> Response {
        let problem = refusal.translated
        let signIn = Pages.signIn.filled(with: Argument(.next, request.method == "GET" ? request.pathAndQuery : nil))
        if problem.code == .signInRequired { return .redirect(to: signIn) }
        let screen = Screen(problem.title, .card) {
            Tag.h1 { problem.title }
            Tag.p { problem.detail }
            Tag.div("actions") {
                if caller.user == nil { Tag.a("button primary", .href(signIn)) { localized("Sign in") } }
                Tag.a("button", .href(Pages.home.filled())) { localized("All projects") }
            }
        }
        return response(screen, for: caller, status: problem.status)
    }
}

extension Request {
    /// The path with its query string, which may hold the selection of a shared link.
    fileprivate var pathAndQuery: String {
        let arguments = query.sorted { $0.key < $1.key }.map { Argument(Parameter($0.key, ""), $0.value) }
        return PathTemplate(stringLiteral: path).filled(with: arguments)
    }
}
