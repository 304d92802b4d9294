import CCrypto
import Certificates
import Cryptography

/// The keys of a browser's subscription, to which messages are encrypted as RFC 8291 describes.
public struct PushReceiver: Sendable {
    public struct EncryptionFailure: Error {}

    /// The size limit of a message. Push services need accept only 4,096 bytes, including the header and the tag.
    public static let maxMessageBytes = 3993

    private let key: P256PublicKey
    private let secret: [UInt8]

    /// Parses the keys from base64url, as `PushSubscription.toJSON()` gives them.
    public init?(p256dh: String, auth: String) {
        guard let key = [UInt8](base64URL: p256dh).flatMap(P256PublicKey.init(point:)),
            let secret = [UInt8](base64URL: auth), secret.count == 16
        else { return nil }
        (self.key, self.secret) = (key, secret)
    }

    /// Encrypts a message as a body with the content coding `aes128gcm`, in one record.
    public func encrypt(_ message: [UInt8]) throws -> [UInt8] {
        guard message.count <= Self.maxMessageBytes else { throw EncryptionFailure() }
        let (ownKey, salt) = (try PrivateKey(), randomBytes(count: 16))
        let ownPoint = try ownKey.point()
        let material = Self.derive(
            from: try ownKey.secret(sharedWith: key.der), salt: secret,
            info: Array("WebPush: info\0".utf8) + key.der.suffix(65) + ownPoint)
        func derived(_ coding: String) -> [UInt8] {
            Self.derive(from: material, salt: salt, info: Array("Content-Encoding: \(coding)\0".utf8))
        }
        let (recordSize, lastRecord): ([UInt8], UInt8) = ([0, 0, 0x10, 0], 2)
        let record = try Self.seal(
            message + [lastRecord], key: Array(derived("aes128gcm").prefix(16)),
            nonce: Array(derived("nonce").prefix(12)))
        return salt + recordSize + [UInt8(ownPoint.count)] + ownPoint + record
    }

    /// The first block of HKDF with SHA-256.
    private static func derive(from material: [UInt8], salt: [UInt8], info: [UInt8]) -> [UInt8] {
        hmacSHA256(for: info + [1], key: hmacSHA256(for: material, key: salt))
    }

    /// Encrypts with AES-128-GCM, and appends the tag.
    private static func seal(_ plain: [UInt8], key: [UInt8], nonce: [UInt8]) throws -> [UInt8] {
        guard let context = EVP_CIPHER_CTX_new() else { throw EncryptionFailure() }
        defer { EVP_CIPHER_CTX_free(context) }
        var (sealed, tag, count) = (plain, [UInt8](repeating: 0, count: 16), Int32(0))
        guard EVP_EncryptInit_ex(context, EVP_aes_128_gcm(), nil, key, nonce) == 1,
            EVP_EncryptUpdate(context, &sealed, &count, plain, Int32(plain.count)) == 1,
            EVP_EncryptFinal_ex(context, &tag, &count) == 1,
            EVP_CIPHER_CTX_ctrl(context, EVP_CTRL_GCM_GET_TAG, 16, &tag) == 1
        else { throw EncryptionFailure() }
        return sealed + tag
    }
}

extension PrivateKey {
    /// The public point of a P-256 key, uncompressed.
    func point() throws -> [UInt8] { try publicKey().suffix(65) }
}
