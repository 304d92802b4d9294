import Cryptography
import TrigpointAPI
import TrigpointStore

/// Marks, in a cookie, the browsers in which a user has signed in, so that other people's guesses cannot lock those out.
///
/// A mark is a random value, signed together with the user's id. It signs nobody in, names nobody, and is not stored.
package struct KnownBrowsers: Sendable {
    package static let cookieName = "trigpoint_known"
    /// Several people may share a browser.
    private static let maxMarks = 8

    private let key: [UInt8]

    package init(_ store: Store) async throws { key = Array(try await store.privateKey(for: .browsers).utf8) }

    package static func marks(inCookie cookie: String?) -> [String] {
        (cookie ?? "").split(separator: ".").filter { mark in
            mark.utf8.count == 96 && mark.allSatisfy { $0.isASCII && $0.isHexDigit }
        }.prefix(maxMarks).map(String.init)
    }

    /// Nil unless the user has signed in there before.
    func mark(of user: User, in caller: Caller) -> String? {
        // Hashes are compared, so that the time taken tells nothing about the right signature.
        caller.browserMarks.first {
            SHA256Digest(of: $0) == SHA256Digest(of: signing(String($0.prefix(32)), for: user))
        }
    }

    /// The cookie's new value, which keeps the browser's other marks, and has one for the user.
    package func cookie(for user: User, caller: Caller) -> String {
        let own = mark(of: user, in: caller) ?? signing(String(Secret.generate().revealed.prefix(32)), for: user)
        let marks = ([own] + caller.browserMarks.filter { $0 != own }).prefix(Self.maxMarks)
        return marks.joined(separator: ".")
    }

    private func signing(_ random: String, for user: User) -> String {
        random + SHA256Digest(of: hmacSHA256(for: Array("\(user.id) \(random)".utf8), key: key)).description
    }
}
