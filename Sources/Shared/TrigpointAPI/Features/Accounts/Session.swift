/// A sign-in session. It lasts until it is ended, or has not been used for 90 days.
public struct Session: Codable, Hashable, Sendable {
    /// The token to send as `Authorization: Bearer`.
    public var token: String
    public var user: User

    package init(token: String, user: User) {
        self.token = token
        self.user = user
    }
}

public struct SignInRequest: Codable, Hashable, Sendable {
    /// A user name or an e-mail address.
    public var login: String
    public var password: String

    public init(login: String, password: String) {
        self.login = login
        self.password = password
    }
}

public struct SetUpRequest: Codable, Hashable, Sendable {
    /// The last part of the set-up link.
    public var secret: String
    public var account: NewAccount

    public init(secret: String, account: NewAccount) {
        self.secret = secret
        self.account = account
    }
}

/// The sign-in that a browser's cookie holds.
public struct BrowserSignIn: Codable, Hashable, Sendable {
    public var session: Session?

    package init(session: Session?) { self.session = session }
}
