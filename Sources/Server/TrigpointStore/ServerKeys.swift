import Certificates
import Database

extension Store {
    package enum KeyPurpose: String, DatabaseValueConvertible {
        case evidence, push, cursors, browsers, clock
    }

    /// Returns the server's private key for a purpose, as PEM, creating it on first use. It is stored in the database,
    /// so that backups and other servers have it too.
    package func privateKey(for purpose: KeyPurpose) async throws -> String {
        if let key = try await read({ try $0.privateKey(for: purpose) }) { return key }
        return try await write { db, _ in
            let made = try PrivateKey().pem()
            try db.run(
                "INSERT INTO server_keys (purpose, private_key) VALUES (\(purpose), \(made)) ON CONFLICT DO NOTHING")
            return try db.privateKey(for: purpose) ?? made
        }
    }
}

extension Connection {
    /// Returns the server's private key for a purpose, or nil if it has never been used.
    package func privateKey(for purpose: Store.KeyPurpose) throws -> String? {
        try value("SELECT private_key FROM server_keys WHERE purpose = \(purpose)")
    }
}
