/// The result of checking a photo's signature on arrival, with everything needed to repeat the check.
///
/// A signature proves that nothing changed after capture, not that the scene or the fix was real.
public struct PhotoSignature: Codable, Hashable, Sendable {
    public typealias Status = Keyword<PhotoSignature>

    public var status: Status
    /// `record`, `signature` and `publicKey` are exactly as they came in the `SignedCapture`.
    @Nullable public var record: String?
    @Nullable public var signature: String?
    @Nullable public var publicKey: String?
    /// `deviceName` and `signer` are set if the signature is valid and the author had enrolled the key in this project.
    @Nullable public var deviceName: String?
    @Nullable public var signer: Person?
    /// The project that the photo was signed for and checked against, if its report has since been moved to another.
    public var signedFor: Project.ID?

    package init(
        status: Status, record: String?, signature: String?, publicKey: String?, deviceName: String?, signer: Person?
    ) {
        self.status = status
        self.record = record
        self.signature = signature
        self.publicKey = publicKey
        self.deviceName = deviceName
        self.signer = signer
    }

    private enum CodingKeys: String, CodingKey {
        case status, record, signature, signer
        case publicKey = "public_key"
        case signedFor = "signed_for"
        case deviceName = "device_name"
    }
}

extension PhotoSignature.Status {
    /// Unchanged since it was signed for this project, by a device that the record's author had enrolled in it.
    public static let valid: Self = "valid"
    /// Unchanged since it was signed, but for another project or by a key that its author had not enrolled here.
    public static let unrecognised: Self = "unrecognised"
    /// Like `valid`, but the photo arrived after the device was revoked.
    public static let revoked: Self = "revoked"
    /// The photo, the record or the signature has been altered or cannot be read.
    public static let invalid: Self = "invalid"
    public static let unsigned: Self = "unsigned"
    /// Not signed, but the photo matches the checksum of an EGNSS4ALL app. Anyone can compute that checksum.
    public static let checksummed: Self = "checksummed"
    /// Not signed, and the photo does not match its EGNSS4ALL checksum.
    public static let wrongChecksum: Self = "wrong_checksum"
}
