import CCrypto

public final class PrivateKey {
    let pointer: OpaquePointer

    /// Reads the first key in the text.
    public init(pem: String) throws(CertificateError) {
        // Without a callback, libcrypto would ask for a pass phrase on the terminal.
        let key = MemoryStream.reading(pem) { PEM_read_bio_PrivateKey($0, nil, { _, _, _, _ in -1 }, nil) }
        guard let key else { throw CertificateError("it holds no private key in PEM form without a pass phrase") }
        pointer = key
    }

    /// Generates a P-256 key.
    public init() throws(CertificateError) {
        pointer = try requireObject(generate_curve_key("P-256"), "generate a key")
    }

    deinit { EVP_PKEY_free(pointer) }

    public func pem() throws(CertificateError) -> String {
        let bytes = try MemoryStream.writing { PEM_write_bio_PrivateKey($0, pointer, nil, nil, 0, nil, nil) }
        return String(decoding: bytes, as: UTF8.self)
    }

    /// The public key, as DER SubjectPublicKeyInfo.
    public func publicKey() throws(CertificateError) -> [UInt8] {
        try MemoryStream.writing { i2d_PUBKEY_bio($0, pointer) }
    }

    /// The ECDH secret that this key shares with a public key, which is given as DER SubjectPublicKeyInfo.
    public func secret(sharedWith der: [UInt8]) throws(CertificateError) -> [UInt8] {
        let parsed = der.withUnsafeBufferPointer { bytes in
            var cursor = bytes.baseAddress
            return d2i_PUBKEY(nil, &cursor, bytes.count)
        }
        let peer = try requireObject(parsed, "read the other side's key")
        defer { EVP_PKEY_free(peer) }
        let context = try requireObject(EVP_PKEY_CTX_new(pointer, nil), "prepare to agree on a secret")
        defer { EVP_PKEY_CTX_free(context) }
        var count = Int(EVP_PKEY_get_size(pointer))
        var secret = [UInt8](repeating: 0, count: count)
        try check(EVP_PKEY_derive_init(context), "prepare to agree on a secret")
        try check(EVP_PKEY_derive_set_peer(context, peer), "use the other side's key")
        try check(EVP_PKEY_derive(context, &secret, &count), "agree on a secret")
        return Array(secret.prefix(count))
    }

    /// An ECDSA signature in DER, as `openssl dgst -sha256 -sign` makes of the message with this hash.
    public func signature(ofSHA256 hash: [UInt8]) throws(CertificateError) -> [UInt8] {
        let context = try requireObject(EVP_PKEY_CTX_new(pointer, nil), "prepare to sign")
        defer { EVP_PKEY_CTX_free(context) }
        var count = Int(EVP_PKEY_get_size(pointer))
        var signature = [UInt8](repeating: 0, count: count)
        try check(EVP_PKEY_sign_init(context), "prepare to sign")
        try check(EVP_PKEY_sign(context, &signature, &count, hash, hash.count), "sign")
        return Array(signature.prefix(count))
    }

    /// An ECDSA signature as the 64 bytes r‖s, which is the form that JOSE and WebCrypto use.
    public func rawSignature(ofSHA256 hash: [UInt8]) throws(CertificateError) -> [UInt8] {
        var rest = try signature(ofSHA256: hash).dropFirst(2)
        return (0..<2).flatMap { _ in
            let count = Int(rest.dropFirst().first ?? 0)
            defer { rest = rest.dropFirst(2 + count) }
            return ([UInt8](repeating: 0, count: 32) + rest.dropFirst(2).prefix(count)).suffix(32)
        }
    }
}
