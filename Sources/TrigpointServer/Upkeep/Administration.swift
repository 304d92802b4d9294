import Foundation
import TrigpointAPI

/// What an operator with access to the data folder can do, whether or not a server is running on it.
public struct Administration: Sendable {
    let store: Store

    /// Creates the folder and its database if they are missing.
    public init(_ location: StoreLocation) throws { store = try Store(location) }

    /// For work on a store that must be there, where a new and empty one would hide a mistyped folder.
    public init(existing location: StoreLocation) throws {
        if location.database == nil { try DataFolder.requireStore(in: location.dataFolder) }
        try self.init(location)
    }

    public init(dataFolder: String) throws { try self.init(StoreLocation(dataFolder: dataFolder)) }

    @discardableResult
    public func addUser(_ account: NewAccount, isAdmin: Bool) async throws -> User {
        let account = try await ValidAccount(account)
        return try await store.write { db, now in try db.insertUser(account, isAdmin: isAdmin, at: now) }
    }

    /// Returns the token's secret.
    public func createToken(forUser name: String, label: String = "Command line") async throws -> String {
        try await store.write { db, now in
            try db.insertToken(named: label, for: db.user(named: name), at: now).secret.revealed
        }
    }

    public func createResetLink(forUser name: String, server: URL) async throws -> ResetLink {
        try await store.write { db, now in
            try db.insertResetLink(for: db.user(named: name), origin: server.origin, at: now)
        }
    }
}
