import Cryptography
import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

package struct Tokens: Sendable {
    static let maxPerUser = 1000

    let store: Store

    package func tokens(as caller: Caller) async throws -> [Token] {
        let user = try caller.signedIn()
        return try await store.read { db in
            try db.rows("SELECT id, name, created_at, last_used_at FROM \(tokensOf(user)) ORDER BY created_at DESC") {
                try Token(id: $0["id"], name: $0["name"], createdAt: $0["created_at"], lastUsedAt: $0["last_used_at"])
            }
        }
    }

    package func create(_ request: TokenRequest, as caller: Caller) async throws -> Token {
        let user = try caller.signedIn()
        let name = try request.name.validLine("name", maxLength: 100, required: true)
        return try await store.write { db, now in
            let (id, secret) = try db.credentials.insertToken(named: name, for: user, at: now)
            return Token(id: id, name: name, createdAt: now, lastUsedAt: nil, secret: secret.revealed)
        }
    }

    package func revoke(_ id: Token.ID, as caller: Caller) async throws {
        let user = try caller.signedIn()
        let removed = try await store.write { db, _ in try db.run("DELETE FROM \(tokensOf(user)) AND id = \(id)") }
        guard removed == 1 else { throw Problem.notFound("You have no token with that id.") }
    }
}

extension CredentialQueries {
    package func insertToken(named name: String, for user: User, at now: Timestamp) throws -> (
        id: Token.ID, secret: Secret
    ) {
        guard try db.value("SELECT COUNT(*) FROM \(tokensOf(user))") ?? 0 < Tokens.maxPerUser else {
            throw Problem.limitReached("A user can have \(Tokens.maxPerUser) tokens. Revoke one first.")
        }
        return try insert(.token, named: name, for: user, at: now)
    }
}

private func tokensOf(_ user: User) -> SQL {
    "credentials WHERE user_id = \(user.id) AND kind = \(Credential.Kind.token)"
}
