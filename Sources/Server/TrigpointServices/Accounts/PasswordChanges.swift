import Database
import Passwords
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

package struct PasswordChanges: Sendable {
    let store: Store

    /// Changes the caller's password and ends their other sign-ins. Their tokens keep working.
    package func change(_ change: PasswordChange, as caller: Caller) async throws {
        let user = try caller.signedIn()
        try await store.confirm(password: change.currentPassword, of: caller)
        let password = try await PasswordHash(validating: change.newPassword, field: "new_password")
        try await store.write { db, _ in
            try db.users.setPassword(password, of: user)
            try db.run(
                """
                DELETE FROM credentials
                WHERE user_id = \(user.id) AND kind = \(Credential.Kind.signIn) AND id <> \(caller.credential?.id)
                """)
        }
    }

    package func createResetLink(forUser name: String, as caller: Caller) async throws -> ResetLink {
        try caller.requireAdmin()
        return try await store.write { db, now in
            try db.credentials.insertResetLink(for: db.users.find(named: name), origin: caller.origin, at: now)
        }
    }

    package func user(withResetSecret secret: String) async throws -> User {
        let user = try await store.read { try AccountLink.reset.check(secret, in: $0, at: store.clock()) }
        guard let user else { throw Problem.linkExpired }
        return user
    }

    /// Sets a new password through a reset link. It revokes all sign-ins and tokens, in case they were stolen.
    package func reset(_ reset: PasswordReset) async throws -> Session {
        let user = try await user(withResetSecret: reset.secret)
        let password = try await PasswordHash(validating: reset.password, field: "password")
        return try await store.write { db, now in
            try AccountLink.reset.consume(reset.secret, in: db, at: now)
            try db.users.setPassword(password, of: user)
            try db.run("DELETE FROM credentials WHERE user_id = \(user.id)")
            return try db.credentials.insertSignIn(for: user, at: now)
        }
    }
}

extension CredentialQueries {
    package func insertResetLink(for user: User, origin: String, at now: Timestamp) throws -> ResetLink {
        let url = try AccountLink.reset.issue(for: user, origin: origin, in: db, at: now)
        return ResetLink(url: url, expiresAt: now + AccountLink.lifetime)
    }
}
