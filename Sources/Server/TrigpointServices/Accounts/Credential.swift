import Cryptography
import Database
import TrigpointAPI
import TrigpointCommon

/// A sign-in or a token. Only the hash of its secret is stored.
package struct Credential: Sendable, RowDecodable {
    enum Kind: String, DatabaseValueConvertible {
        case signIn = "sign_in"
        case token
    }

    /// How long a sign-in can go unused before it expires. Tokens never expire, and neither do the sign-ins of an
    /// account without a password, which could not sign in again.
    static let signInLifetime = Duration.days(90)

    let id: Token.ID
    let lastUsedAt: Timestamp?
    let user: User
    /// The stored language of the user.
    var language: Language?

    /// Reads the columns `credential_id`, `last_used_at`, `language` and `User.columns`.
    package init(row: inout Row) throws {
        (id, lastUsedAt, user) = try (row["credential_id"], row["last_used_at"], User(row: &row))
        language = try row["language"]
    }

    /// Creates a credential for work that the server does on a user's behalf. Its id matches no stored credential.
    init(unstoredFor user: User) { (id, lastUsedAt, self.user) = (Token.ID(), nil, user) }

    package static func isValid(at now: Timestamp) -> SQL {
        """
        (kind = \(Kind.token) OR last_used_at + \(signInLifetime.components.seconds * 1000) > \(now)
            OR user_id IN (SELECT id FROM users WHERE id = user_id AND password_hash IS NULL))
        """
    }
}

extension Connection {
    package var credentials: CredentialQueries { CredentialQueries(db: self) }
}

/// The queries for sign-ins, tokens and reset links.
package struct CredentialQueries {
    let db: Connection

    func find(for secret: Secret, at now: Timestamp) throws -> Credential? {
        try db.row(
            """
            SELECT credentials.id AS credential_id, last_used_at, users.language, \(User.columns)
            FROM credentials JOIN users ON users.id = user_id
            WHERE secret_hash = \(secret.digest) AND \(Credential.isValid(at: now)) AND deactivated_at IS NULL
            """)
    }

    func insertSignIn(for user: User, at now: Timestamp) throws -> Session {
        Session(token: try insert(.signIn, named: "", for: user, at: now).secret.revealed, user: user)
    }

    func insert(
        _ kind: Credential.Kind, named name: String, for user: User, at now: Timestamp
    ) throws -> (id: Token.ID, secret: Secret) {
        guard user.isDeactivated != true else { throw Problem.deactivated }
        // The prefix lets people and secret scanners recognise one that has leaked.
        let (id, secret) = (Token.ID(), Secret.generate(prefix: "trig_"))
        try db.run(
            """
            INSERT INTO credentials (id, user_id, kind, name, secret_hash, created_at, last_used_at)
            VALUES (\(id), \(user.id), \(kind), \(name), \(secret.digest), \(now), \(kind == .signIn ? now : nil))
            """)
        return (id, secret)
    }
}
