import Certificates
import Cryptography
import Foundation
import Testing
import WebPush

struct PushSenderTests {
    private struct Claims: Decodable, Equatable {
        let aud: String
        let exp: Int
        let sub: String
    }

    private let origin = "https://push.example.org"
    private let contact = "mailto:operator@example.org"
    private let now = Date(timeIntervalSince1970: 1_780_000_000)

    /// The three parts of a new token.
    private func token(from sender: PushSender) throws -> [String] {
        let header = try sender.authorization(for: origin, contact: contact, at: now)
        let (start, end) = ("vapid t=", ", k=\(Browser.p256dh)")
        try #require(header.hasPrefix(start) && header.hasSuffix(end))
        let parts = String(header.dropFirst(start.count).dropLast(end.count)).components(separatedBy: ".")
        try #require(parts.count == 3)
        return parts
    }

    @Test func thePublicKeyIsThePointInBase64URL() throws {
        #expect(try PushSender(pem: Browser.pem).publicKey() == Browser.p256dh)
        #expect(throws: CertificateError.self) { _ = try PushSender(pem: "no key") }
    }

    @Test func theTokenNamesTheServiceAndTheContactForTwelveHours() throws {
        let parts = try token(from: PushSender(pem: Browser.pem))
        let header = try JSONDecoder().decode([String: String].self, from: Data(decoded(parts[0])))
        let claims = try JSONDecoder().decode(Claims.self, from: Data(decoded(parts[1])))
        let isURLSafe = parts.joined().allSatisfy { !"+/=".contains($0) }
        #expect(header == ["typ": "JWT", "alg": "ES256"])
        #expect(claims == Claims(aud: origin, exp: 1_780_043_200, sub: contact))
        #expect(isURLSafe)
    }

    /// It takes many, because one signature in 128 has a number that starts with a zero byte.
    @Test func everyTokenIsSignedByTheKey() throws {
        let sender = try PushSender(pem: Browser.pem)
        let key = try #require(P256PublicKey(point: decoded(Browser.p256dh)))
        for _ in 0..<500 {
            let parts = try token(from: sender)
            let (signed, signature) = (Array("\(parts[0]).\(parts[1])".utf8), decoded(parts[2]))
            #expect(key.verifies(signature, of: signed))
        }
    }
}
