#if canImport(CryptoKit)
    import CryptoKit
#else
    import CCrypto
#endif

/// HMAC with SHA-256, as in RFC 2104.
public func hmacSHA256(for message: [UInt8], key: [UInt8]) -> [UInt8] {
    #if canImport(CryptoKit)
        return Array(HMAC<CryptoKit.SHA256>.authenticationCode(for: message, using: SymmetricKey(data: key)))
    #else
        var code = [UInt8](repeating: 0, count: 32)
        let result = EVP_Q_mac(nil, "HMAC", nil, "SHA256", nil, key, key.count, message, message.count, &code, 32, nil)
        precondition(result != nil, "libcrypto offers no HMAC")
        return code
    #endif
}
