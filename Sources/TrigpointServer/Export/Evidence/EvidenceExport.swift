import Certificates
import Cryptography
import Evidence
import HTTPServer
import SystemSupport
import TrigpointAPI

/// Makes evidence bundles, and keeps the key that seals them.
struct EvidenceExport: Sendable {
    let store: Store
    let folder: DataFolder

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
            let scratch = try await onDiskThread { [path = folder.newIncomingPath()] in
                // Unnamed, it goes when it is closed.
                defer { FileSystem.discard(path) }
                return try File(creating: path)
            }
            let now = store.clock()
            let writer = try BundleWriter(date: now.date, scratch: scratch) { try await stream.write($0) }
            try await EvidenceContent(scope: scope, store: store, folder: folder, writer: writer).write(at: now)
            try await writer.seal(withKey: key)
        }
    }
}
