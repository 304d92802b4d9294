import Foundation

#if canImport(CryptoKit)
    import CryptoKit
#else
    import CCrypto
#endif

/// A key that checks ECDSA signatures made with P-256 and SHA-256.
public struct P256PublicKey: Hashable, Sendable {
    /// The bytes before the coordinates in a SubjectPublicKeyInfo with a named curve and an uncompressed point.
    private static let preamble: [UInt8] = [
        0x30, 0x59, 0x30, 0x13, 0x06, 0x07, 0x2A, 0x86, 0x48, 0xCE, 0x3D, 0x02, 0x01, 0x06, 0x08, 0x2A, 0x86, 0x48,
        0xCE, 0x3D, 0x03, 0x01, 0x07, 0x03, 0x42, 0x00, 0x04,
    ]

    /// The key as DER SubjectPublicKeyInfo.
    public let der: [UInt8]

    /// Parses a key. It accepts only the DER form that WebCrypto and CryptoKit write, so that one key cannot have two
    /// fingerprints.
    public init?(der: [UInt8]) {
        guard der.count == Self.preamble.count + 64, der.starts(with: Self.preamble) else { return nil }
        self.der = der
        guard isOnCurve else { return nil }
    }

    public init?(base64: String) { self.init(der: Array(Data(base64Encoded: base64) ?? Data())) }

    /// Creates a key from the 65 bytes of an uncompressed point.
    public init?(point: [UInt8]) { self.init(der: Self.preamble.dropLast() + point) }

    public var base64: String { Data(der).base64EncodedString() }
    public var fingerprint: SHA256Digest { SHA256Digest(of: der) }

    /// Whether the signature is valid for the message.
    ///
    /// - Parameter signature: The 64 bytes r‖s.
    public func verifies(_ signature: [UInt8], of message: [UInt8]) -> Bool {
        Self.der(ofSignature: signature).map { verifies(der: $0, of: message) } ?? false
    }

    /// Converts a signature from the 64 bytes r‖s to the DER form that OpenSSL takes.
    public static func der(ofSignature signature: [UInt8]) -> [UInt8]? {
        func integer(_ magnitude: ArraySlice<UInt8>) -> [UInt8] {
            let digits = Array(magnitude.drop { $0 == 0 })
            let content = (digits.first ?? 0x80) >= 0x80 ? [0] + digits : digits
            return [0x02, UInt8(content.count)] + content
        }
        guard signature.count == 64 else { return nil }
        let integers = integer(signature[..<32]) + integer(signature[32...])
        return [0x30, UInt8(integers.count)] + integers
    }
}

#if canImport(CryptoKit)
    extension P256PublicKey {
        private var key: P256.Signing.PublicKey? { try? P256.Signing.PublicKey(derRepresentation: der) }
        private var isOnCurve: Bool { key != nil }

        public func verifies(der signature: [UInt8], of message: [UInt8]) -> Bool {
            guard let signature = try? P256.Signing.ECDSASignature(derRepresentation: signature) else { return false }
            return key?.isValidSignature(signature, for: message) ?? false
        }
    }
#else
    extension P256PublicKey {
        private var isOnCurve: Bool { withKey { _ in true } }

        public func verifies(der signature: [UInt8], of message: [UInt8]) -> Bool {
            withKey { key in
                guard let context = EVP_MD_CTX_new() else { return false }
                defer { EVP_MD_CTX_free(context) }
                return EVP_DigestVerifyInit(context, nil, EVP_sha256(), nil, key) == 1
                    && EVP_DigestVerify(context, signature, signature.count, message, message.count) == 1
            }
        }

        /// Calls `body` with libcrypto's form of the key. Returns false if libcrypto rejects the key.
        private func withKey(_ body: (OpaquePointer) -> Bool) -> Bool {
            // Failures are queued on the thread, where another user of libcrypto would take them for its own.
            defer { ERR_clear_error() }
            let key = der.withUnsafeBufferPointer { bytes in
                var cursor = bytes.baseAddress
                return d2i_PUBKEY(nil, &cursor, bytes.count)
            }
            guard let key else { return false }
            defer { EVP_PKEY_free(key) }
            return body(key)
        }
    }
#endif
