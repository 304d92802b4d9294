import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// Creates the first admin through a link that the server prints. There is no default password.
package struct SetUp: Sendable {
    let store: Store

    package var isPending: Bool { get async throws { try await store.read { try !$0.users.hasAdmin() } } }

    /// Returns a new set-up link, or nil if there is already an admin.
    package func makeLink(origin: String) async throws -> String? {
        try await store.write { db, now in
            try db.users.hasAdmin() ? nil : AccountLink.setUp.issue(for: nil, origin: origin, in: db, at: now)
        }
    }

    package func check(_ secret: String) async throws {
        try await store.read { db in
            guard try !db.users.hasAdmin() else { throw Problem.linkExpired }
            try AccountLink.setUp.check(secret, in: db, at: store.clock())
        }
    }

    package func createAdmin(_ request: SetUpRequest) async throws -> Session {
        try await check(request.secret)
        let account = try await ValidAccount(request.account)
        return try await store.write { db, now in
            try AccountLink.setUp.consume(request.secret, in: db, at: now)
            return try db.credentials.insertSignIn(for: db.users.insert(account, isAdmin: true, at: now), at: now)
        }
    }
}

extension UserQueries {
    fileprivate func hasAdmin() throws -> Bool { try find(where: "is_admin = \(true) LIMIT 1") != nil }
}
