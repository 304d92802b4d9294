import Foundation
import SystemSupport

#if canImport(CryptoKit)
    import CryptoKit
#else
    import CCrypto
#endif

/// A SHA-256 hash, written as 64 lowercase hexadecimal digits.
public struct SHA256Digest: Hashable, Sendable, LosslessStringConvertible {
    public let description: String

    public init?(_ text: String) {
        guard text.utf8.count == 64, text.utf8.allSatisfy({ $0 &- 0x30 < 10 || $0 &- 0x61 < 6 }) else { return nil }
        description = text
    }

    public init(of bytes: some ContiguousBytes) {
        let hasher = SHA256Hasher()
        hasher.update(bytes)
        self = hasher.finish()
    }

    public init(of text: String) { self.init(of: Array(text.utf8)) }

    /// Hashes the file's contents. Blocks the calling thread.
    public init(of file: File) throws {
        let hasher = SHA256Hasher()
        try file.forEachChunk(hasher.update)
        self = hasher.finish()
    }

    public var bytes: [UInt8] {
        let digits = Array(description.utf8).map { $0 < 0x61 ? $0 - 0x30 : $0 - 0x61 + 10 }
        return (0..<32).map { digits[2 * $0] << 4 | digits[2 * $0 + 1] }
    }

    fileprivate init(bytes: some Sequence<UInt8>) { description = hexadecimal(bytes) }
}

/// Hashes bytes as they arrive. Use it from one task at a time, and not after `finish()`.
public final class SHA256Hasher {
    #if canImport(CryptoKit)
        private var state = CryptoKit.SHA256()

        public init() {}

        public func update(_ bytes: some ContiguousBytes) { bytes.withUnsafeBytes { state.update(bufferPointer: $0) } }

        public func finish() -> SHA256Digest { SHA256Digest(bytes: state.finalize()) }
    #else
        /// Looked up once. `EVP_sha256()` has it looked up for each hash, which takes longer than hashing a short text.
        nonisolated(unsafe) private static let algorithm = EVP_MD_fetch(nil, "SHA256", nil)

        private let context = EVP_MD_CTX_new()

        public init() {
            precondition(EVP_DigestInit_ex(context, Self.algorithm, nil) == 1, "libcrypto offers no SHA-256")
        }

        deinit { EVP_MD_CTX_free(context) }

        public func update(_ bytes: some ContiguousBytes) {
            _ = bytes.withUnsafeBytes { EVP_DigestUpdate(context, $0.baseAddress, $0.count) }
        }

        public func finish() -> SHA256Digest {
            var bytes = [UInt8](repeating: 0, count: 32)
            EVP_DigestFinal_ex(context, &bytes, nil)
            return SHA256Digest(bytes: bytes)
        }
    #endif
}

private let hexadecimalDigits = Array("0123456789abcdef".utf8)

func hexadecimal(_ bytes: some Sequence<UInt8>) -> String {
    var digits: [UInt8] = []
    digits.reserveCapacity(64)
    for byte in bytes {
        digits.append(hexadecimalDigits[Int(byte >> 4)])
        digits.append(hexadecimalDigits[Int(byte & 15)])
    }
    return String(decoding: digits, as: UTF8.self)
}
