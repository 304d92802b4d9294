import TrigpointAPI
import TrigpointCommon

/// Who is asking. Every feature function takes one, and decides for itself what they may do.
package struct Caller: Sendable {
    /// Nil for a stranger.
    package var credential: Credential?
    /// The IP address, for rate limits.
    package let address: String
    /// The server as this caller reaches it, for links that are passed on: `https://photos.example.org`.
    package let origin: String

    /// Of their notifications. It is looked up only for a page, whose banner shows it.
    package var unreadCount = 0
    /// As the browser sent them. `KnownBrowsers` checks them.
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

    package func signedIn() throws(Problem) -> User {
        guard let user else { throw .signInRequired }
        return user
    }

    /// For what is shown under a name, or counts each person once.
    func named() throws(Problem) -> User {
        guard user?.isAnonymous != true else { throw .forbidden("That takes an account. Sign in first.") }
        return try signedIn()
    }

    package func requireAdmin() throws(Problem) {
        guard try signedIn().isAdmin else { throw .forbidden("Only an admin of this server can do that.") }
    }
}

extension Caller {
    /// For what the server does in a user's name, outside any request.
    package init(actingAs user: User) { self.init(credential: Credential(unstoredFor: user), address: "", origin: "") }
}
