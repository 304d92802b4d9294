import Cryptography
import HTTPServer
import TrigpointAPI
import TrigpointServices

/// The browser's session cookie. Scripts cannot read it, and it is not sent with forms from other sites.
package enum SessionCookie {
    private static let name = "trigpoint_session"
    /// Is `now` while the browser is signed out, and then `earlier` until the field app has followed. The app also sets
    /// it, because with no network it can neither end the session nor delete its cookie.
    private static let signedOutName = "trigpoint_signed_out"
    /// The longest lifetime that browsers allow. The server decides when the session really ends.
    private static let maxAge = Duration.days(400)

    package static func secret(in request: Request) -> Secret? {
        request.cookies[signedOutName] == "now" ? nil : request.cookies[name].map(Secret.init(presented:))
    }

    /// Sets the cookies that start a session or, for nil, end it.
    package static func set(_ token: String?, in response: inout Response, to request: Request, from caller: Caller) {
        if token == nil || request.cookies[signedOutName] != nil {
            let mark = header(signedOutName, token == nil ? "now" : "earlier", caller: caller, isReadable: true)
            response.headers.append("Set-Cookie", mark)
        }
        response.headers.append("Set-Cookie", header(name, token, caller: caller))
    }

    /// Returns a `Set-Cookie` value with the same attributes for any cookie. A nil value removes the cookie.
    static func header(_ name: String, _ value: String?, caller: Caller, isReadable: Bool = false) -> String {
        let seconds = value == nil ? 0 : maxAge.components.seconds
        let secure = caller.origin.hasPrefix("https:") ? "; Secure" : ""
        return
            "\(name)=\(value ?? ""); Path=/; Max-Age=\(seconds)\(isReadable ? "" : "; HttpOnly"); SameSite=Lax\(secure)"
    }
}

extension KnownBrowsers {
    /// The `Set-Cookie` value that marks the browser as one in which the user has signed in.
    package func header(for user: User, caller: Caller) -> String {
        SessionCookie.header(Self.cookieName, cookie(for: user, caller: caller), caller: caller)
    }
}
