/// A phone's signing key, as one user enrolled it in one project.
public struct Device: Codable, Hashable, Sendable, Identifiable {
    public typealias ID = Identifier<Device>

    public var id: ID
    public var name: String
    public var user: Person
    /// The public key, in the format of `DeviceEnrolment.publicKey`.
    public var publicKey: String
    /// The SHA-256 of the key's DER form, in hexadecimal.
    public var fingerprint: String
    public var enrolledAt: Timestamp
    @Nullable public var revokedAt: Timestamp?

    package init(
        id: ID, name: String, user: Person, publicKey: String, fingerprint: String, enrolledAt: Timestamp,
        revokedAt: Timestamp?
    ) {
        self.id = id
        self.name = name
        self.user = user
        self.publicKey = publicKey
        self.fingerprint = fingerprint
        self.enrolledAt = enrolledAt
        self.revokedAt = revokedAt
    }

    private enum CodingKeys: String, CodingKey {
        case id, name, user, fingerprint
        case publicKey = "public_key"
        case enrolledAt = "enrolled_at"
        case revokedAt = "revoked_at"
    }
}

public struct DeviceEnrolment: Codable, Hashable, Sendable {
    /// A name that a project owner would recognise, such as `iPhone, Safari`.
    public var name: String
    /// A P-256 key as DER SubjectPublicKeyInfo, in base64.
    public var publicKey: String

    public init(name: String, publicKey: String) {
        self.name = name
        self.publicKey = publicKey
    }

    private enum CodingKeys: String, CodingKey {
        case name
        case publicKey = "public_key"
    }
}
