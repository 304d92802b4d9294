import CCrypto
import Cryptography
import Foundation
import TrigpointAPI

/// A new P-256 key pair, as a phone would hold it.
package final class TestKey: @unchecked Sendable {
    private struct LibcryptoFailure: Error {}

    package let name = "Test phone"
    package let publicKey: String
    /// The key pair. It never changes, so libcrypto allows threads to share it.
    private let pair: OpaquePointer

    package init(curve: String = "P-256") throws {
        let context = EVP_PKEY_CTX_new_from_name(nil, "EC", nil)
        defer { EVP_PKEY_CTX_free(context) }
        var made: OpaquePointer?
        guard EVP_PKEY_keygen_init(context) == 1, EVP_PKEY_CTX_set_group_name(context, curve) == 1,
            EVP_PKEY_generate(context, &made) == 1, let made
        else { throw LibcryptoFailure() }
        let der = [UInt8](unsafeUninitializedCapacity: 512) { buffer, count in
            var cursor = buffer.baseAddress
            count = Int(max(i2d_PUBKEY(made, &cursor), 0))
        }
        (pair, publicKey) = (made, Data(der).base64EncodedString())
    }

    deinit { EVP_PKEY_free(pair) }

    /// Returns the ECDSA signature in raw form: 32 bytes of r, then 32 bytes of s.
    package func signature(of message: Data) throws -> Data {
        let context = EVP_MD_CTX_new()
        defer { EVP_MD_CTX_free(context) }
        var (der, count) = ([UInt8](repeating: 0, count: 72), 72)
        guard EVP_DigestSignInit(context, nil, EVP_sha256(), nil, pair) == 1,
            EVP_DigestSign(context, &der, &count, Array(message), message.count) == 1
        else { throw LibcryptoFailure() }
        let endOfR = 4 + Int(der[3])
        return Data([der[4..<endOfR], der[(endOfR + 2)..<count]].flatMap { (Data(count: 32) + $0).suffix(32) })
    }

    package func signed(text record: String) throws -> SignedCapture {
        SignedCapture(
            record: record, signature: try signature(of: Data(record.utf8)).base64EncodedString(), publicKey: publicKey)
    }

    package func signed(_ capture: DeviceCapture) throws -> SignedCapture {
        try signed(text: String(decoding: JSONEncoder().encode(capture), as: UTF8.self))
    }
}

extension DeviceCapture {
    /// Returns the record of a photo taken at 14:30 local time on 31 May 2026, with an accurate GPS fix.
    package static func taken(_ photo: Data, in project: Project.ID, by author: User.ID) -> DeviceCapture {
        let time = Timestamp(milliseconds: 1_780_230_600_000)
        return DeviceCapture(
            sha256: SHA256Digest(of: photo).description, projectID: project, authorID: author, method: .taken,
            deviceTime: time, utcOffset: UTCOffset(minutes: 120) ?? .utc, latitude: 52.375, longitude: 4.875,
            positionSource: .device,
            fix: ReceivedFix(
                latitude: 52.37502, longitude: 4.87503, accuracyM: 4, altitude: 43.5, altitudeDatum: .ellipsoid,
                time: time),
            sampleCount: 20, wasStill: true, heading: 0, headingReference: .magneticNorth, tilt: 80)
    }
}
