import Foundation

/// A call that got no answer from a Trigpoint server. What the server itself declines is a `Problem`.
public enum ClientError: Error, Hashable, Sendable, CustomStringConvertible {
    /// The URL is not HTTP or HTTPS, or it is a link that leads away from the client's server.
    case invalidAddress(String)
    /// The connection could not be made, or it broke. The request may still have taken effect.
    case unreachable(server: URL, reason: String)
    /// Something else answered, such as a proxy or the login page of a Wi-Fi network.
    case unexpectedReply(server: URL, status: Int, reason: String)

    public var description: String {
        switch self {
        case .invalidAddress(let address):
            "\(address) is not an address of the server, which looks like https://photos.example.org"
        case .unreachable(let server, let reason):
            "cannot reach \(server.absoluteString): \(reason)"
        case .unexpectedReply(let server, let status, let reason):
            "the reply from \(server.absoluteString) is not Trigpoint's (HTTP \(status), \(reason))"
        }
    }
}
