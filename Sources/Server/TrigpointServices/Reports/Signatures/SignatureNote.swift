import TrigpointAPI
import TrigpointCommon

/// Explains in words what a photo's signature does and does not prove.
package struct SignatureNote {
    package let signature: PhotoSignature
    package let method: CaptureMethod?

    package init(signature: PhotoSignature, method: CaptureMethod?) {
        self.signature = signature
        self.method = method
    }

    package var wording: (headline: String, explanation: String) { (headline, explanation) }

    private var headline: String {
        let (name, device) = (signature.signer?.name, signature.deviceName ?? "")
        return switch signature.status {
        case .valid: name.map { localized("Signed by \($0) on “\(device)”") } ?? localized("Signed")
        case .unrecognised:
            name.map { localized("Signed by \($0) on “\(device)”, for another project") }
                ?? localized("Signed by a device that this project does not know")
        case .revoked:
            name.map { localized("Signed by \($0) on “\(device)”, a revoked device") }
                ?? localized("Signed, a revoked device")
        case .invalid: localized("The signature check failed")
        case .checksummed: localized("Checksummed, not signed")
        case .wrongChecksum: localized("Wrong checksum, not signed")
        default: localized("Not signed")
        }
    }

    private var explanation: String {
        switch signature.status {
        case .valid: explanationIfValid
        case .unrecognised where signature.signer == nil:
            localized("The photo and its record match the signature, but anyone could have made it.")
        case .unrecognised:
            localized("The photo and its record match the signature, but they were not made for this project.")
        case .revoked:
            localized("The photo arrived after an owner had revoked the device, so someone else may have held it.")
        case .invalid:
            localized(
                "The photo or its record was altered after capture, or cannot be read. Do not rely on the facts below.")
        case .checksummed:
            localized(
                "The file was not damaged on its way from an EGNSS4ALL app. Anyone can compute that checksum, and it does not cover the position."
            )
        case .wrongChecksum:
            localized(
                "The file or its time differs from what the EGNSS4ALL app noted. An iPhone that changes time zone before sending causes that too."
            )
        default: localized("Nothing shows whether the photo or these facts were changed before they arrived.")
        }
    }

    private var explanationIfValid: String {
        let sentences: [String?] = [
            method == .taken
                ? localized("The photo and its record have not changed since it was taken.")
                : localized("The file has not changed since it was picked, though it may have before."),
            localized("That does not prove that the scene or the position was real."),
            signature.signedFor == nil
                ? nil : localized("It was signed for the project that this report was moved from."),
        ]
        return sentences.compactMap(\.self).joined(separator: " ")
    }
}
