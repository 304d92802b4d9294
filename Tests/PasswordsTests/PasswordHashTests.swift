import Passwords
import TestRandom
import Testing

// The hash of "password" with the salt "somesalt", among the test vectors of Argon2's reference implementation.
private let cost = "$argon2id$v=19$m=256,t=2,p=1$"
private let saltAndHash = "c29tZXNhbHQ$nf65EOgLrQMR/uIPnA4rEsF5h7TKyQwu9U1bMCHGi/4"
private let known = cost + saltAndHash

struct PasswordHashTests {
    @Test func hashesMadeElsewhereMatchAtTheirOwnCost() async throws {
        let reference = PasswordHash(encoded: known)
        let byOpenSSL = PasswordHash(
            encoded: "$argon2id$v=19$m=64,t=1,p=2$c29tZXNhbHQ$hODQQdeW6rRSbvdYV+/LNyf2we2mbTyKMBG+hqw5dmo")
        #expect(try await reference.matches("password") == true)
        #expect(try await reference.matches("Password") == false)
        #expect(try await byOpenSSL.matches("pässwörd 中") == true)
    }

    /// The pairs differ only where a C string, a count of characters or a limit on length would end.
    @Test(arguments: [
        ("", " "), ("a\0b", "a\0c"), ("中文a", "中文b"),
        (String(repeating: "a", count: 300), String(repeating: "a", count: 301)),
    ])
    func aHashMatchesItsWholePasswordAndNoOther(password: String, other: String) async throws {
        let encoded = try await PasswordHash(of: password).encoded
        let stored = PasswordHash(encoded: encoded)
        #expect(try await stored.matches(password) == true)
        #expect(try await stored.matches(other) == false)
    }

    @Test func eachHashHasTheRecommendedCostAndItsOwnSalt() async throws {
        let first = try await PasswordHash(of: "password").encoded
        let second = try await PasswordHash(of: "password").encoded
        // A salt of 16 bytes and a hash of 32, in base64.
        let lengths: [Int] = first.split(separator: "$").suffix(2).map { $0.count }
        #expect(first.hasPrefix("$argon2id$v=19$m=19456,t=2,p=1$"))
        #expect(lengths == [22, 43])
        #expect(first != second)
    }

    @Test func aMalformedHashIsAnErrorAndNotAWrongPassword() async {
        var malformed = ["", "password", cost, cost + "c29tZXNhbHQ$", known + "$", known + " "]
        let changes = [("2id", "2i"), ("t=2", "t=0"), ("m=256", "m=1"), ("p=1", "p=x"), ("c29tZXNhbHQ", "c29t")]
        for (old, new) in changes { malformed.append(known.replacing(old, with: new)) }
        for encoded in malformed {
            let hash = PasswordHash(encoded: encoded)
            await #expect(throws: PasswordHash.Failure.self, "\(encoded)") { try await hash.matches("password") }
        }
    }

    /// The cost stays as it is, because a damaged one could ask for gigabytes.
    @Test func aDamagedSaltOrHashNeverMatches() async {
        var random = SeededRandom(seed: 1)
        for _ in 0..<200 {
            let end = String(decoding: random.mutated(Array(saltAndHash.utf8), with: ["$", "=", "A"]), as: UTF8.self)
            let matches = (try? await PasswordHash(encoded: cost + end).matches("password")) ?? false
            let isUnchanged = end == saltAndHash
            #expect(matches == isUnchanged, "\(end)")
        }
    }
}
