import Cryptography
import HTTPServer
import TrigpointAPI
import TrigpointServices

/// The browser's session cookie. Scripts cannot read it, and it is not sent with forms from other sites.
package enum SessionCookie {
    private static let name = "trigpoint_session"
    /// The longest lifetime that browsers allow. The server decides when the session really ends.
    private static let maxAge = Duration.days(400)

    package static func secret(in request: Request) -> Secret? { request.cookies[name].map(Secret.init(presented:)) }

    /// Returns the `Set-Cookie` value that starts a session or, for nil, ends it.
    package static func header(for session: Session?, caller: Caller) -> String {
        header(name, session?.token, caller: caller)
    }

    /// Returns a `Set-Cookie` value with the same attributes for any cookie. A nil value removes the cookie.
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
