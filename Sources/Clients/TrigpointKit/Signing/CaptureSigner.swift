import Foundation

/// A P-256 key that an app holds for one user, best where it cannot be copied, such as in the Secure Enclave.
public protocol CaptureSigner: Sendable {
    /// The device's name, by which a project's owner can recognise it.
    var name: String { get }
    /// The public key as DER SubjectPublicKeyInfo, which is CryptoKit's `derRepresentation`.
    var publicKey: Data { get }
    /// Signs the bytes with ECDSA and SHA-256. Returns the 64 bytes r‖s, which is CryptoKit's `rawRepresentation`.
    func signature(of bytes: Data) async throws -> Data
}

extension CaptureSigner {
    /// Encodes the capture as JSON and signs it. Call it at the shutter; it needs no network.
    public func sign(_ capture: DeviceCapture) async throws -> SignedCapture {
        let encoder = JSONEncoder()
        encoder.outputFormatting = [.sortedKeys, .withoutEscapingSlashes]
        // Sensors give NaN for unknown values. The server ignores those, so they must not make encoding fail.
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
