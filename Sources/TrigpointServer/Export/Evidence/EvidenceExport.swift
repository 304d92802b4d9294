import Certificates
import Cryptography
import Database
import Evidence
import HTTPServer
import SystemSupport
import TrigpointAPI

/// Makes evidence bundles, and keeps the key that seals them.
struct EvidenceExport: Sendable {
    let store: Store
    let folder: DataFolder

    func publicKey() async throws -> EvidenceKey {
        guard let key = P256PublicKey(der: try await PrivateKey(pem: privateKey()).publicKey()) else {
            throw Problem.internalError
        }
        return EvidenceKey(publicKey: key.base64, fingerprint: key.fingerprint.description)
    }

    func body(of scope: ExportScope) async throws -> Response.Body {
        let key = try await privateKey()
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

    /// Made when it is first needed. It is in the database, so that backups and other servers have it too.
    private func privateKey() async throws -> String {
        let query: SQL = "SELECT private_key FROM server_keys WHERE purpose = 'evidence'"
        if let key: String = try await store.read({ try $0.value(query) }) { return key }
        return try await store.write { db, _ in
            let made = try PrivateKey().pem()
            try db.run(
                "INSERT INTO server_keys (purpose, private_key) VALUES ('evidence', \(made)) ON CONFLICT DO NOTHING")
            return try db.value(query) ?? made
        }
    }
}
