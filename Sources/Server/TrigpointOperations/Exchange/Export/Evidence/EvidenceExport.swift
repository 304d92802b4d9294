import Certificates
import Cryptography
import Evidence
import SystemSupport
import TrigpointAPI
import TrigpointCommon
import TrigpointServices
import TrigpointStore

/// Creates evidence bundles and signs them with the server's evidence key.
package struct EvidenceExport: Sendable {
    let store: Store
    let findings: Findings

    package func publicKey() async throws -> EvidenceKey {
        guard let key = P256PublicKey(der: try await PrivateKey(pem: store.privateKey(for: .evidence)).publicKey())
        else {
            throw Problem.internalError
        }
        return EvidenceKey(publicKey: key.base64, fingerprint: key.fingerprint.description)
    }

    func body(of scope: ExportScope) async throws -> Download.Content {
        let key = try await store.privateKey(for: .evidence)
        return .stream { output in
            let scratch = try await onDiskThread { try store.folder.unnamedFile() }
            let now = store.clock()
            let writer = try BundleWriter(date: now.date, scratch: scratch) { try await output($0) }
            try await EvidenceContent(scope: scope, store: store, findings: findings, writer: writer).write(at: now)
            try await writer.seal(withKey: key)
        }
    }
}
