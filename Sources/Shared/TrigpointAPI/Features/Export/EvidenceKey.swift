/// The key with which this server seals evidence bundles.
public struct EvidenceKey: Codable, Hashable, Sendable {
    /// A P-256 key as DER SubjectPublicKeyInfo, in base64.
    public var publicKey: String
    /// The SHA-256 of that DER, in hexadecimal.
    public var fingerprint: String

    package init(publicKey: String, fingerprint: String) {
        self.publicKey = publicKey
        self.fingerprint = fingerprint
    }

    private enum CodingKeys: String, CodingKey {
        case fingerprint
        case publicKey = "public_key"
    }
}
