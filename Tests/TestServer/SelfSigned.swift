import Foundation

/// A self-signed certificate for `photos.example.org` and its key, in a folder that is deleted with this object.
package final class SelfSigned: Sendable {
    package let folder = FileManager.default.temporaryDirectory.appending(path: "trigpoint-tls-\(UUID())").path

    package var certificate: String { "\(folder)/certificate.pem" }
    package var key: String { "\(folder)/key.pem" }

    package init() async throws {
        try FileManager.default.createDirectory(atPath: folder, withIntermediateDirectories: true)
        _ = try await ExternalTool.openssl(
            "req", "-x509", "-newkey", "rsa:2048", "-noenc", "-keyout", key, "-out", certificate, "-subj", "/CN=Test",
            "-addext", "subjectAltName=DNS:photos.example.org")
    }

    deinit { try? FileManager.default.removeItem(atPath: folder) }
}
