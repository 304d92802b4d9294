import Certificates
import Cryptography
import Foundation

/// Identifies the server to push services, as VAPID (RFC 8292) describes.
public struct PushSender {
    private struct Claims: Encodable {
        let aud: String
        let exp: Int
        let sub: String
    }

    private let key: PrivateKey

    /// Creates a sender from its key.
    ///
    /// - Parameter pem: A private P-256 key.
    public init(pem: String) throws { key = try PrivateKey(pem: pem) }

    /// The public key in base64url, which is a browser's `applicationServerKey`.
    public func publicKey() throws -> String { try key.point().base64URL }

    /// The value of the `Authorization` header, valid for twelve hours.
    ///
    /// - Parameter contact: A `mailto:` or `https:` address, at which the push service can reach the operator.
    public func authorization(for serviceOrigin: String, contact: String, at now: Date) throws -> String {
        let claims = Claims(aud: serviceOrigin, exp: Int(now.timeIntervalSince1970) + 12 * 3600, sub: contact)
        let signed = [Array(#"{"typ":"JWT","alg":"ES256"}"#.utf8), Array(try JSONEncoder().encode(claims))]
            .map(\.base64URL).joined(separator: ".")
        let signature = try key.rawSignature(ofSHA256: SHA256Digest(of: signed).bytes)
        return "vapid t=\(signed).\(signature.base64URL), k=\(try publicKey())"
    }
}
