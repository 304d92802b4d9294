import Cryptography
import Foundation
import TrigpointAPI
import TrigpointCommon
import TrigpointServices
import TrigpointStore

/// What an operator with access to the data folder can do, whether or not a server is running on it.
package struct Administration: Sendable {
    let store: Store

    /// Creates the folder and its database if they are missing.
    package init(_ location: StoreLocation) throws { store = try Store(location.patient) }

    /// Opens a store that must already exist. Creating an empty one would hide a mistyped folder.
    package init(existing location: StoreLocation) throws {
        if location.database == nil { try DataFolder.requireStore(in: location.dataFolder) }
        try self.init(location)
    }

    package init(dataFolder: String) throws { try self.init(StoreLocation(dataFolder: dataFolder)) }

    @discardableResult
    package func addUser(_ account: NewAccount, isAdmin: Bool) async throws -> User {
        let account = try await ValidAccount(account)
        return try await store.write { db, now in try db.users.insert(account, isAdmin: isAdmin, at: now) }
    }

    /// Creates an API token and returns its secret.
    package func createToken(forUser name: String, label: String = "Command line") async throws -> String {
        try await store.write { db, now in
            try db.credentials.insertToken(named: label, for: db.users.find(named: name), at: now).secret.revealed
        }
    }

    package func createResetLink(forUser name: String, server: URL) async throws -> ResetLink {
        try await store.write { db, now in
            try db.credentials.insertResetLink(for: db.users.find(named: name), origin: server.origin, at: now)
        }
    }
}
