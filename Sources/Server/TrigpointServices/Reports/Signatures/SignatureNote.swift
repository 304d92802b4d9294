import TrigpointAPI

/// Explains in words what a photo's signature does and does not prove.
package struct SignatureNote {
    package let signature: PhotoSignature
    package let method: CaptureMethod?

    package init(signature: PhotoSignature, method: CaptureMethod?) {
        self.signature = signature
        self.method = method
    }

    package var wording: (headline: String, explanation: String) {
        let signed = signature.signer.map { "Signed by \($0.name) on “\(signature.deviceName ?? "")”" }
        let unchanged =
            method == .taken
            ? "The photo and its record have not changed since it was taken."
            : "The file has not changed since it was picked, though it may have before."
        return switch signature.status {
        case .valid:
            (
                signed ?? "Signed",
                "\(unchanged) That does not prove that the scene or the position was real."
                    + (signature.signedFor == nil
                        ? "" : " It was signed for the project that this report was moved from.")
            )
        case .unrecognised:
            (
                signed.map { "\($0), for another project" } ?? "Signed by a device that this project does not know",
                "The photo and its record match the signature, but "
                    + (signed == nil ? "anyone could have made it." : "they were not made for this project.")
            )
        case .revoked:
            (
                "\(signed ?? "Signed"), a revoked device",
                "The photo arrived after an owner had revoked the device, so someone else may have held it."
            )
        case .invalid:
            (
                "The signature check failed",
                "The photo or its record was altered after capture, or cannot be read. Do not rely on the facts below."
            )
        case .checksummed:
            (
                "Checksummed, not signed",
                "The file was not damaged on its way from an EGNSS4ALL app. Anyone can compute that "
                    + "checksum, and it does not cover the position."
            )
        case .wrongChecksum:
            (
                "Wrong checksum, not signed",
                "The file or its time differs from what the EGNSS4ALL app noted. "
                    + "An iPhone that changes time zone before sending causes that too."
            )
        default: ("Not signed", "Nothing shows whether the photo or these facts were changed before they arrived.")
        }
    }
}
