import Foundation

/// A P-256 key that an app holds for one user, best where it cannot be copied, such as in the Secure Enclave.
public protocol CaptureSigner: Sendable {
    /// What a project's owner would know the device by.
    var name: String { get }
    /// As DER SubjectPublicKeyInfo, which is CryptoKit's `derRepresentation`.
    var publicKey: Data { get }
    /// ECDSA over the SHA-256 of the bytes, as the 64 bytes r‖s, which is CryptoKit's `rawRepresentation`.
    func signature(of bytes: Data) async throws -> Data
}

extension CaptureSigner {
    /// Fixes the capture's text and signs it. Call it at the shutter; it needs no network.
    public func sign(_ capture: DeviceCapture) async throws -> SignedCapture {
        let encoder = JSONEncoder()
        encoder.outputFormatting = [.sortedKeys, .withoutEscapingSlashes]
        // Sensors give NaN for what they do not know. The server ignores such a value, which must not cost the photo.
        encoder.nonConformingFloatEncodingStrategy = .convertToString(
            positiveInfinity: "Infinity", negativeInfinity: "-Infinity", nan: "NaN")
        let record = try encoder.encode(capture)
        return SignedCapture(
            record: String(decoding: record, as: UTF8.self),
            signature: try await signature(of: record).base64EncodedString(), publicKey: enrolment.publicKey)
    }

    var enrolment: DeviceEnrolment { DeviceEnrolment(name: name, publicKey: publicKey.base64EncodedString()) }
}

extension Client {
    /// Enrols the signer's key in a project, as the client's user. Repeating it changes nothing.
    @discardableResult
    public func enrol(_ signer: some CaptureSigner, in project: String) async throws -> Device {
        try await call(API.enrolDevice, Argument(.project, project), body: signer.enrolment)
    }
}
