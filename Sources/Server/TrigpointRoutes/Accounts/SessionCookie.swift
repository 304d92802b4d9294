import Cryptography
import HTTPServer
import TrigpointAPI
import TrigpointServices

/// How a browser holds a sign-in: out of reach of scripts, and not sent with other sites' forms.
package enum SessionCookie {
    private static let name = "trigpoint_session"
    /// The longest that browsers allow. The server decides when the sign-in really ends.
    private static let maxAge = Duration.days(400)

    package static func secret(in request: Request) -> Secret? { request.cookies[name].map(Secret.init(presented:)) }

    /// The `Set-Cookie` value that starts a sign-in or, for nil, ends it.
    package static func header(for session: Session?, caller: Caller) -> String {
        header(name, session?.token, caller: caller)
    }

    /// The same rules for any cookie. Nil removes it.
    static func header(_ name: String, _ value: String?, caller: Caller) -> String {
        let seconds = value == nil ? 0 : maxAge.components.seconds
        let secure = caller.origin.hasPrefix("https:") ? "; Secure" : ""
        return "\(name)=\(value ?? ""); Path=/; Max-Age=\(seconds); HttpOnly; SameSite=Lax\(secure)"
    }
}

extension KnownBrowsers {
    /// The `Set-Cookie` value that marks the browser as one in which the user has signed in.
    package func header(for user: User, caller: Caller) -> String {
        SessionCookie.header(Self.cookieName, cookie(for: user, caller: caller), caller: caller)
    }
}
