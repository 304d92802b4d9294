import TrigpointAPI
import TrigpointCommon

/// The sender of a request. Service methods take one and check its permissions themselves.
package struct Caller: Sendable {
    /// The caller's sign-in or token, or nil if the request is unauthenticated.
    package var credential: Credential?
    /// The IP address, for rate limits.
    package let address: String
    /// The server's base URL as this caller reaches it, for building links: `https://photos.example.org`.
    package let origin: String

    /// The reviewer who really sends the request, if they hand in the user's saved outbox. See `HandIns`.
    var handedInBy: User?

    /// The number of unread notifications. It is loaded only for pages, which show it in their banner.
    package var unreadCount = 0
    /// The marks from the browser's cookie, not yet verified. See `KnownBrowsers`.
    package var browserMarks: [String] = []

    package init(
        credential: Credential? = nil, address: String, origin: String, unreadCount: Int = 0,
        browserMarks: [String] = []
    ) {
        self.credential = credential
        self.address = address
        self.origin = origin
        self.unreadCount = unreadCount
        self.browserMarks = browserMarks
    }

    package var user: User? { credential?.user }

    /// The same caller as a stranger.
    package var signedOut: Caller { Caller(address: address, origin: origin) }

    /// Whether anyone could be this caller, with no invitation.
    package var isStrangerOrGuest: Bool { user.map { $0.isGuest == true || $0.isAnonymous == true } ?? true }

    /// The address or, for IPv6, its /64 network, because one subscriber gets all of that.
    package var network: String {
        address.utf8.contains(UInt8(ascii: ":")) ? IPRange("\(address)/64")?.network.description ?? address : address
    }

    package func signedIn() throws(Problem) -> User {
        guard let user else { throw .signInRequired }
        return user
    }

    /// Returns the signed-in user, but refuses an anonymous one. For actions that show a name or count a person once.
    func signedInWithAccount() throws(Problem) -> User {
        guard user?.isAnonymous != true else {
            throw Problem.forbidden("That takes an account. Sign in first.").because("needs_account")
        }
        return try signedIn()
    }

    package func requireAdmin() throws(Problem) {
        guard try signedIn().isAdmin else { throw .forbidden("Only an admin of this server can do that.") }
    }
}

extension Caller {
    /// Creates a caller for work that the server does on a user's behalf, outside any request.
    package init(actingAs user: User) { self.init(credential: Credential(unstoredFor: user), address: "", origin: "") }
}
