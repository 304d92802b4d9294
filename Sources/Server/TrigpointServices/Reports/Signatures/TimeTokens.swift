import Cryptography
import Database
import TrigpointAPI
import TrigpointStore

/// Vouches for the present time. Nobody can make a token in advance, so whatever contains one was made after it.
package struct TimeTokens: Sendable {
    let store: Store

    package func issue() async throws -> ServerTime {
        let (key, now) = (try await store.privateKey(for: .clock), store.clock())
        return ServerTime(time: now, token: Self.token(for: now.description, key: key))
    }

    /// Returns the earliest time at which a capture can have been made, or nil if it has no token of this server's.
    static func notBefore(_ claims: CaptureClaims, _ db: Connection) throws -> Timestamp? {
        guard let given = claims.timeToken, let key = try db.privateKey(for: .clock) else { return nil }
        let time = String(given.prefix { $0 != " " })
        // Compare hashes, so that timing reveals nothing about the correct token.
        guard SHA256Digest(of: given) == SHA256Digest(of: token(for: time, key: key)) else { return nil }
        return Timestamp(time).map { $0 + .seconds(claims.elapsedS ?? 0) }
    }

    private static func token(for time: String, key: String) -> String {
        "\(time) \(SHA256Digest(of: hmacSHA256(for: Array(time.utf8), key: Array(key.utf8))))"
    }
}
