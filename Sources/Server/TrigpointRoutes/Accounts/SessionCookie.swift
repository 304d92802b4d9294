import Cryptography
import HTTPServer
import TrigpointAPI
import TrigpointServices

/// The browser's session cookie. Scripts cannot read it, and it is not sent with forms from other sites.
package enum SessionCookie {
    private static let name = "trigpoint_session"
    /// Holds the id of the user who last signed in, or `ended`, so that the field app can follow. The app also sets it
    /// to `ended`, because with no network it can neither end the session nor delete its cookie.
    private static let stateName = "trigpoint_sign_in"
    /// The longest lifetime that browsers allow. The server decides when the session really ends.
    private static let maxAge = Duration.days(400)

    package static func secret(in request: Request) -> Secret? {
        request.cookies[stateName] == "ended" ? nil : request.cookies[name].map(Secret.init(presented:))
    }

    /// Sets the cookies that start a session or, for nil, end it.
    package static func set(_ session: Session?, in response: inout Response, caller: Caller) {
        let state = session?.user.id.description ?? "ended"
        response.headers.append("Set-Cookie", header(stateName, state, caller: caller, isReadable: true))
        response.headers.append("Set-Cookie", header(name, session?.token, caller: caller))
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
