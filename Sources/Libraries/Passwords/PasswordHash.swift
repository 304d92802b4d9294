import CArgon2
import Cryptography
import SystemSupport

/// An Argon2id hash in the PHC string format, which records its own salt and cost.
public struct PasswordHash: Sendable {
    public struct Failure: Error, CustomStringConvertible {
        public let description: String
    }

    // The cost that OWASP recommends: 19 MiB, two passes, one lane.
    private static let kibibytes: UInt32 = 19 * 1024
    private static let passes: UInt32 = 2
    /// The threads that hash. There are few, so that a burst of sign-ins queues up instead of exhausting memory.
    private static let threads = BlockingPool(label: "passwords", threads: 2)

    public let encoded: String

    public init(encoded: String) { self.encoded = encoded }

    public init(of password: String) async throws {
        encoded = try await Self.threads.run { _ in
            let salt = randomBytes(count: 16)
            var output = [CChar](repeating: 0, count: 128)
            let status = argon2id_hash_encoded(
                Self.passes, Self.kibibytes, 1, password, password.utf8.count, salt, salt.count, 32, &output,
                output.count)
            guard status == ARGON2_OK.rawValue else { throw Self.failure(status) }
            return String(decoding: output.prefix { $0 != 0 }.map(UInt8.init(truncatingIfNeeded:)), as: UTF8.self)
        }
    }

    public func matches(_ password: String) async throws -> Bool {
        try await Self.threads.run { _ in
            switch argon2id_verify(encoded, password, password.utf8.count) {
            case ARGON2_OK.rawValue: return true
            case ARGON2_VERIFY_MISMATCH.rawValue: return false
            case let status: throw Self.failure(status)
            }
        }
    }

    private static func failure(_ status: Int32) -> Failure {
        Failure(description: "Argon2 failed: \(String(cString: argon2_error_message(status)))")
    }
}
