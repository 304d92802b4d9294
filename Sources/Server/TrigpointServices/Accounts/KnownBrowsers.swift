import Cryptography
import TrigpointAPI
import TrigpointStore

/// Recognises, by a cookie, the browsers in which a user has signed in before. These get their own rate limit, so that
/// someone else's password guesses cannot lock the user out.
///
/// The cookie holds marks. A mark is a random value, signed together with the user's id. It does not authenticate or
/// reveal the user, and the server does not store it.
package struct KnownBrowsers: Sendable {
    package static let cookieName = "trigpoint_known"
    /// The number of marks that a cookie keeps. Several people may share a browser.
    private static let maxMarks = 8

    private let key: [UInt8]

    package init(_ store: Store) async throws { key = Array(try await store.privateKey(for: .browsers).utf8) }

    package static func marks(inCookie cookie: String?) -> [String] {
        (cookie ?? "").split(separator: ".").filter { mark in
            mark.utf8.count == 96 && mark.allSatisfy { $0.isASCII && $0.isHexDigit }
        }.prefix(maxMarks).map(String.init)
    }

    /// Returns the user's mark from the caller's cookie, or nil if the user has not signed in from that browser.
    func mark(of user: User, in caller: Caller) -> String? {
        // Compare hashes, so that timing reveals nothing about the correct signature.
        caller.browserMarks.first {
            SHA256Digest(of: $0) == SHA256Digest(of: signedMark(String($0.prefix(32)), for: user))
        }
    }

    /// Returns the cookie's new value: a mark for the user, followed by the browser's other marks.
    package func cookie(for user: User, caller: Caller) -> String {
        let own = mark(of: user, in: caller) ?? signedMark(String(Secret.generate().revealed.prefix(32)), for: user)
        let marks = ([own] + caller.browserMarks.filter { $0 != own }).prefix(Self.maxMarks)
        return marks.joined(separator: ".")
    }

    private func signedMark(_ random: String, for user: User) -> String {
        random + SHA256Digest(of: hmacSHA256(for: Array("\(user.id) \(random)".utf8), key: key)).description
    }
}
