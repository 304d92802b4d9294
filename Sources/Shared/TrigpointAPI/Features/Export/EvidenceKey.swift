/// The public key that verifies the seals on this server's evidence bundles.
public struct EvidenceKey: Codable, Hashable, Sendable {
    /// A P-256 key as DER SubjectPublicKeyInfo, in base64.
    public var publicKey: String
    /// The SHA-256 of the key's DER form, in hexadecimal.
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
