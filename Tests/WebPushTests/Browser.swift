import CCrypto
import Certificates
import Cryptography
import Foundation

/// The receiver in RFC 8291's example, which decrypts as a browser does.
enum Browser {
    static let p256dh = "BCVxsr7N_eNgVRqvHtD0zTZsEc6-VV-JvLexhqUzORcxaOzi6-AYWXvTBHm4bjyPjs7Vd8pZGH6SRpkNtoIAiw4"
    static let auth = "BTBZMqHH6r4Tts7J_aSIgg"

    /// The example's private key, wrapped as RFC 5915 describes.
    static var pem: String {
        let start: [UInt8] = [0x30, 0x31, 2, 1, 1, 4, 32]
        let curve: [UInt8] = [0xA0, 10, 6, 8, 0x2A, 0x86, 0x48, 0xCE, 0x3D, 3, 1, 7]
        let der: [UInt8] = start + decoded("q1dXpw3UpT5VOmu_cf_v6ih07Aems3njxI-JWgLcM94") + curve
        return "-----BEGIN EC PRIVATE KEY-----\n\(Data(der).base64EncodedString())\n-----END EC PRIVATE KEY-----\n"
    }

    /// The message in a body of one record without padding, or nil if the body is not valid.
    static func decrypt(_ body: [UInt8]) throws -> [UInt8]? {
        guard body.count > 102, body[20] == 65 else { return nil }
        let (salt, point, record) = (Array(body[..<16]), Array(body[21..<86]), Array(body[86...]))
        let recordSize = body[16..<20].reduce(0) { (size: Int, byte: UInt8) in size * 256 + Int(byte) }
        guard record.count <= recordSize, let sender = P256PublicKey(point: point) else { return nil }

        let shared = try PrivateKey(pem: pem).secret(sharedWith: sender.der)
        let material = hkdf(shared, salt: decoded(auth), label: "WebPush: info", context: decoded(p256dh) + point)
        let key = Array(hkdf(material, salt: salt, label: "Content-Encoding: aes128gcm").prefix(16))
        let nonce = Array(hkdf(material, salt: salt, label: "Content-Encoding: nonce").prefix(12))

        let context = EVP_CIPHER_CTX_new()
        defer { EVP_CIPHER_CTX_free(context) }
        let sealed = Array(record.dropLast(16))
        var (plain, tag, count) = (sealed, Array(record.suffix(16)), Int32(0))
        guard EVP_DecryptInit_ex(context, EVP_aes_128_gcm(), nil, key, nonce) == 1,
            EVP_DecryptUpdate(context, &plain, &count, sealed, Int32(sealed.count)) == 1,
            EVP_CIPHER_CTX_ctrl(context, EVP_CTRL_GCM_SET_TAG, 16, &tag) == 1,
            EVP_DecryptFinal_ex(context, &tag, &count) == 1, plain.last == 2
        else { return nil }
        return Array(plain.dropLast())
    }

    private static func hkdf(_ secret: [UInt8], salt: [UInt8], label: String, context: [UInt8] = []) -> [UInt8] {
        let info: [UInt8] = Array("\(label)\0".utf8) + context
        return hmacSHA256(for: info + [1], key: hmacSHA256(for: secret, key: salt))
    }
}

/// The bytes of unpadded base64url, or none if it is not valid.
func decoded(_ text: String) -> [UInt8] {
    let padding = String(repeating: "=", count: (4 - text.count % 4) % 4)
    let base64: String = text.replacing("-", with: "+").replacing("_", with: "/")
    return Array(Data(base64Encoded: base64 + padding) ?? Data())
}
