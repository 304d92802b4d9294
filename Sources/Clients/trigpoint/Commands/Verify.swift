import CommandLineSupport
import Cryptography
import Evidence
import Foundation
import SystemSupport
import TrigpointCommon

extension Command {
    static let verify = Command(
        "verify", "Checks an evidence bundle. It needs no server.", operands: .one("BUNDLE.zip"),
        options: [.fingerprint, .timestampRoots],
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
        let roots = invocation.text(.timestampRoots)
        let (lines, isTrusted) = try found.timestampReport(rootsAt: roots)
        for line in lines { Terminal.result(line.printable) }
        if roots != nil, !isTrusted { throw Failure("not every photo has a timestamp from the expected authority") }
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

    /// Returns a line for each timestamp, and whether trusted ones cover every photo.
    fileprivate func timestampReport(rootsAt path: String?) throws -> (lines: [String], isTrusted: Bool) {
        var (lines, trusted) = (timestamps.faults.map { "\($0.file): \($0.cause)" }, 0)
        for stamp in timestamps.stamps.sorted(by: { $0.token.time < $1.token.time }) {
            let isTrusted = try stamp.token.isTrusted(byRootsAt: path)
            if isTrusted { trusted += stamp.photoCount }
            lines.append(
                "\(stamp.photoCount.counting("photo")) existed at \(stamp.token.time.ISO8601Format()), says \(stamp.token.signer)"
                    + (isTrusted ? "." : ", whose certificate is NOT TRUSTED. Give its root with --timestamp-roots."))
        }
        let unstamped = photos.count - timestamps.stamps.reduce(0) { $0 + $1.photoCount }
        if unstamped > 0 { lines.append("No timestamp covers \(unstamped.counting("photo")).") }
        return (lines, trusted == photos.count)
    }
}

extension Option {
    fileprivate static let fingerprint = Option(
        "fingerprint", value: "SHA256", "Fail unless the server's key has this fingerprint.")
    fileprivate static let timestampRoots = Option(
        "timestamp-roots", value: "FILE.pem",
        "Fail unless every photo has a timestamp from an authority under these roots.")
}
