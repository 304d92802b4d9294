import Cryptography
import Foundation
import TrigpointAPI

/// Signs deliveries with the symmetric (HMAC) scheme of Standard Webhooks 1.0.0.
enum WebhookSignature {
    private static let secretPrefix = "whsec_"

    static func newSecret() -> String { secretPrefix + Data(randomBytes(count: 32)).base64EncodedString() }

    /// - Parameter now: The time of this attempt. Receivers use it to reject replays.
    static func headers(for body: String, id: WebhookDelivery.ID, secret: String, at now: Timestamp) -> [String] {
        let key = Data(base64Encoded: String(secret.dropFirst(secretPrefix.count))) ?? Data(secret.utf8)
        let seconds = now.milliseconds / 1000
        let code = hmacSHA256(for: Array("\(id).\(seconds).\(body)".utf8), key: Array(key))
        return [
            "webhook-id: \(id)", "webhook-timestamp: \(seconds)",
            "webhook-signature: v1,\(Data(code).base64EncodedString())",
        ]
    }
}
