import Cryptography
import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

package struct SignIns: Sendable {
    let store: Store

    /// Starts a session. This may use the disk reserve, so that an owner can sign in to free space on a full disk.
    package func signIn(_ request: SignInRequest, as caller: Caller) async throws -> Session {
        try await DiskReserve.$isWithheld.withValue(false) { try await session(for: request, as: caller) }
    }

    private func session(for request: SignInRequest, as caller: Caller) async throws -> Session {
        let login = try request.login.validLine("login", maxLength: 254, required: true)
        let user = try await store.read { try $0.users.find(login: login) }
        guard try await store.verify(password: request.password, of: user, login: login, from: caller), let user else {
            throw Problem.wrongLogin
        }
        return try await store.write { db, now in try db.credentials.insertSignIn(for: user, at: now) }
    }

    package func signOut(as caller: Caller) async throws {
        guard let credential = caller.credential else { throw Problem.signInRequired }
        try await store.write { db, _ in try db.run("DELETE FROM credentials WHERE id = \(credential.id)") }
    }

    /// Whether the caller's sign-in may become the browser's cookie. It never replaces a valid one, which may be a
    /// guest's only way in. An anonymous user stays a stranger to the console.
    package func mayShare(withBrowserHolding cookie: Secret?, as caller: Caller) async throws -> Bool {
        guard try caller.signedIn().isAnonymous != true else { return false }
        guard let cookie else { return true }
        return try await store.read { try $0.credentials.find(for: cookie, at: store.clock()) == nil }
    }

    /// Remembers the language of the caller's browser, for their mail and pushes. A failure is ignored.
    package func remember(_ language: Language, of caller: Caller) async {
        guard let credential = caller.credential, credential.language != language else { return }
        _ = try? await store.write { db, _ in
            try db.run("UPDATE users SET language = \(language) WHERE id = \(credential.user.id)")
        }
    }

    package func credential(for secret: Secret) async throws -> Credential? {
        let now = store.clock()
        guard let credential = try await store.read({ try $0.credentials.find(for: secret, at: now) }) else {
            return nil
        }
        // Update at most hourly, so that few reads cause a write. Ignore failure: reads must work on a full disk.
        if credential.lastUsedAt.map({ now - $0 > .hours(1) }) ?? true {
            _ = try? await store.write { db, _ in
                try db.run("UPDATE credentials SET last_used_at = \(now) WHERE id = \(credential.id)")
            }
        }
        return credential
    }
}
