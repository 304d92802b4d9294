import Cryptography
import Database
import Foundation
import TrigpointAPI

/// A capture that has been compared with its photo. No capture is bad enough for the photo to be refused.
package struct CheckedCapture: Sendable {
    private enum Seal {
        case absent, broken
        case intact(P256PublicKey)
    }

    /// Of the record, and of each of the other two parts.
    static let maxBytes = 16_000

    /// Nil when it is too large to keep.
    let original: SignedCapture?
    let claims: CaptureClaims?
    private let seal: Seal

    package init(_ capture: SignedCapture, of photo: SHA256Digest) {
        let fits = [capture.record, capture.signature ?? "", capture.publicKey ?? ""].allSatisfy {
            $0.utf8.count <= Self.maxBytes
        }
        original = fits ? capture : nil
        claims = fits ? CaptureClaims(record: capture.record) : nil
        seal = claims?.sha256 == photo ? Self.seal(of: capture) : .broken
    }

    package var isIntact: Bool { if case .intact = seal { true } else { false } }

    private static func seal(of capture: SignedCapture) -> Seal {
        guard let text = capture.signature else { return .absent }
        guard let signature = Data(base64Encoded: text), let key = capture.publicKey.flatMap(P256PublicKey.init),
            key.verifies(Array(signature), of: Array(capture.record.utf8))
        else { return .broken }
        return .intact(key)
    }

    /// Asked in the transaction that stores the photo, so that a revocation comes wholly before it or after it.
    func verdict(in access: ProjectAccess, _ db: Connection) throws -> SignatureVerdict {
        switch seal {
        case .absent: return SignatureVerdict(status: .unsigned, capture: original)
        case .broken: return SignatureVerdict(status: .invalid, capture: original)
        case .intact(let key):
            guard let device = try db.devices.find(with: key, in: access), device.user.id == claims?.authorID else {
                return SignatureVerdict(status: .unrecognised, capture: original)
            }
            let status: PhotoSignature.Status =
                claims?.projectID != access.project.id ? .unrecognised : device.revokedAt == nil ? .valid : .revoked
            return SignatureVerdict(status: status, capture: original, device: device.id)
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
}
