import Foundation
@_exported import TrigpointAPI

/// Speaks to one Trigpoint server, and to nothing else: it follows no redirect and no link to another host.
///
///     let client = try await Client(server: url).signedIn(as: name, password: password)
///     for try await report in client.reports(in: "demo") { print(report.title) }
///
/// Calls throw a `Problem` when the server declines, and a `ClientError` when there is no answer from it.
public struct Client: Sendable {
    /// The server's URL, normalised and without a trailing slash, so that two addresses of the same server compare
    /// equal.
    public let server: URL
    /// A sign-in or an API token. Keep it to make the same client again.
    public var token: String?

    /// Sent with each request, to hand in an entry of someone else's saved outbox.
    package var permit: HandInPermit?

    let chunkSize = ChunkSize()
    /// Called whenever a reply carries `Retry-After`.
    var onRetryAfter: (@Sendable (Duration) -> Void)?

    public init(server: URL, token: String? = nil) throws {
        guard let address = server.serverAddress else { throw ClientError.invalidAddress(server.absoluteString) }
        self.server = address
        self.token = token
    }

    /// A client for the same server with a new sign-in.
    ///
    /// - Parameter login: A user name or an e-mail address.
    public func signedIn(as login: String, password: String) async throws -> Client {
        var client = self
        client.token = nil
        client.token = try await client.call(API.signIn, body: SignInRequest(login: login, password: password)).token
        return client
    }

    /// A client that reports to a project with no account. Keep its token: only that follows or withdraws its reports.
    public func anonymous(in project: String) async throws -> Client {
        var (client, request) = (self, ParticipationRequest())
        (client.token, request.anonymous) = (nil, true)
        client.token = try await client.call(API.participate, Argument(.project, project), body: request).session?.token
        return client
    }

    /// Checks the token, and returns its user.
    public func currentUser() async throws -> User {
        try await call(API.currentUser)
    }

    /// Ends the sign-in, or revokes the token, on the server.
    public func signOut() async throws {
        try await call(API.signOut)
    }
}

extension URL {
    /// The URL normalised as a server's address, or nil unless it is plain HTTP or HTTPS. It may have a path, for a
    /// server behind a proxy.
    var serverAddress: URL? {
        guard var parts = URLComponents(url: self, resolvingAgainstBaseURL: true),
            let scheme = parts.scheme?.lowercased(), let defaultPort = ["http": 80, "https": 443][scheme],
            let host = parts.encodedHost, !host.isEmpty, parts.user == nil, parts.query == nil, parts.fragment == nil
        else { return nil }
        parts.scheme = scheme
        parts.encodedHost = host.lowercased()
        if parts.port == defaultPort { parts.port = nil }
        while parts.percentEncodedPath.hasSuffix("/") { parts.percentEncodedPath.removeLast() }
        return parts.url
    }
}
