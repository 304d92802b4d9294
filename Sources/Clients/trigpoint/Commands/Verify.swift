import CommandLineSupport
import Cryptography
import Evidence
import SystemSupport
import TrigpointCommon

extension Command {
    static let verify = Command(
        "verify", "Checks an evidence bundle. It needs no server.", operands: .one("BUNDLE.zip"),
        options: [.fingerprint],
        example: "trigpoint verify demo.zip"
    ) { invocation in
        let expected = try invocation.value(.fingerprint, mustBe: "64 hexadecimal digits") {
            SHA256Digest($0.lowercased().filter { $0 != ":" && $0 != " " })
        }
        let path = invocation.operand
        let found: Verification
        do {
            guard try FileKind(path) == .file else { throw Failure("it is not a file") }
            found = try await onDiskThread { try Verification(bundleAt: path) }
        } catch {
            throw Failure("\(path): \(error)")
        }
        for line in found.report { Terminal.result(line.printable) }
        if let expected, expected != found.fingerprint {
            throw Failure("the bundle is not sealed with the expected key, \(expected)")
        }
        guard found.isIntact else { throw Failure("the bundle does not verify") }
        Terminal.result("The bundle is intact.")
        if expected == nil {
            Terminal.note("Compare the key's fingerprint with the server's, or give that with --fingerprint.")
        }
    }
}

extension Verification {
    fileprivate var report: [String] {
        let remarks: [Photo.Signature: String] = [
            .unsigned: "no device signed it", .unrecognised: "signed by a key that the project did not know",
            .revoked: "signed by a device that had been revoked", .invalid: "its device's signature does not hold",
        ]
        let key = "Server key fingerprint: \(fingerprint?.description ?? "none; server-key.der is missing or altered")"
        let seal =
            isSealed
            ? "That key signed the manifest of \(fileCount.counting("file"))."
            : "The seal is broken: manifest.sha256, manifest.sig or server-key.der was altered."
        let faultyFiles = faults.map { "\($0.file): \($0.kind.rawValue.uppercased())" }
        let doubtfulPhotos = photos.compactMap { photo in remarks[photo.signature].map { "\(photo.file): \($0)" } }
        let signed = photos.count { $0.signature == .valid }
        let unsigned = photos.count { $0.signature == .unsigned }
        let total = "\(photos.count.counting("photo")): \(signed) signed by an enrolled device, \(unsigned) unsigned."
        return [key, seal] + faultyFiles + doubtfulPhotos + [total]
    }
}

extension Option {
    fileprivate static let fingerprint = Option(
        "fingerprint", value: "SHA256", "Fail unless the server's key has this fingerprint.")
}
