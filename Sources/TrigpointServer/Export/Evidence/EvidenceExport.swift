import Certificates
import Cryptography
import Evidence
import HTTPServer
import SystemSupport
import TrigpointAPI

/// Makes evidence bundles, and keeps the key that seals them.
struct EvidenceExport: Sendable {
    let store: Store

    func publicKey() async throws -> EvidenceKey {
        guard let key = P256PublicKey(der: try await PrivateKey(pem: store.privateKey(for: .evidence)).publicKey())
        else {
            throw Problem.internalError
        }
        return EvidenceKey(publicKey: key.base64, fingerprint: key.fingerprint.description)
    }

    func body(of scope: ExportScope) async throws -> Response.Body {
        let key = try await store.privateKey(for: .evidence)
        return .stream { stream in
            let scratch = try await onDiskThread { try store.folder.unnamedFile() }
            let now = store.clock()
            let writer = try BundleWriter(date: now.date, scratch: scratch) { try await stream.write($0) }
            try await EvidenceContent(scope: scope, store: store, writer: writer).write(at: now)
            try await writer.seal(withKey: key)
        }
    }
}
