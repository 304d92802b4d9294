import Cryptography
import Database
import Foundation
import TrigpointAPI

/// A signed capture record that has been checked against its photo. A failed check never rejects the photo.
package struct CheckedCapture: Sendable {
    private enum SignatureCheck {
        case absent, broken
        case intact(P256PublicKey)
    }

    /// The size limit for each of the record, the signature and the public key.
    static let maxBytes = 16_000

    /// The capture as it was sent, or nil if it is too large to store.
    let original: SignedCapture?
    let claims: CaptureClaims?
    private let signatureCheck: SignatureCheck

    package init(_ capture: SignedCapture, of photo: SHA256Digest) {
        let fits = [capture.record, capture.signature ?? "", capture.publicKey ?? ""].allSatisfy {
            $0.utf8.count <= Self.maxBytes
        }
        original = fits ? capture : nil
        claims = fits ? CaptureClaims(record: capture.record) : nil
        signatureCheck = claims?.sha256 == photo ? Self.checkSignature(of: capture) : .broken
    }

    package var isIntact: Bool { if case .intact = signatureCheck { true } else { false } }

    private static func checkSignature(of capture: SignedCapture) -> SignatureCheck {
        guard let text = capture.signature else { return .absent }
        guard let signature = Data(base64Encoded: text), let key = capture.publicKey.flatMap(P256PublicKey.init),
            key.verifies(Array(signature), of: Array(capture.record.utf8))
        else { return .broken }
        return .intact(key)
    }

    /// Returns the signature's status. Call it in the transaction that stores the photo, so that it cannot race with a
    /// revocation of the device.
    func verdict(in access: ProjectAccess, _ db: Connection) throws -> SignatureVerdict {
        switch signatureCheck {
        case .absent: return SignatureVerdict(status: .unsigned, capture: original)
        case .broken: return SignatureVerdict(status: .invalid, capture: original)
        case .intact(let key):
            guard let device = try db.devices.find(with: key, in: access), device.user.id == claims?.authorID else {
                return SignatureVerdict(status: .unrecognised, capture: original)
            }
            let status: PhotoSignature.Status =
                claims?.projectID != access.project.id ? .unrecognised : device.revokedAt == nil ? .valid : .revoked
            var verdict = SignatureVerdict(status: status, capture: original, device: device.id)
            verdict.chainNumber = claims?.number
            return verdict
        }
    }
}

/// What is stored about a photo's signature.
package struct SignatureVerdict {

    package init(status: PhotoSignature.Status = .unsigned, capture: SignedCapture? = nil, device: Device.ID? = nil) {
        (self.status, self.capture, self.device) = (status, capture, device)
    }
    var status = PhotoSignature.Status.unsigned
    var capture: SignedCapture?
    var device: Device.ID?
    var chainNumber: Int?
}
