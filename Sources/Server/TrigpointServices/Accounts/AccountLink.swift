import Cryptography
import Database
import TrigpointAPI
import TrigpointCommon

/// A single-use link for creating the first admin, resetting a password or confirming an e-mail address.
/// Only the hash of its secret is stored.
enum AccountLink: String, DatabaseValueConvertible {
    case setUp = "set_up"
    case reset
    case confirmMail = "confirm_mail"

    static let lifetime = Duration.days(1)

    var page: PathTemplate {
        switch self {
        case .setUp: Pages.setUp
        case .reset: Pages.resetPassword
        case .confirmMail: Pages.confirmMail
        }
    }

    /// Creates a link and returns its URL. The user's earlier links of this kind stop working.
    func issue(for user: User?, origin: String, in db: Connection, at now: Timestamp) throws -> String {
        let secret = Secret.generate()
        try db.run("DELETE FROM account_links WHERE purpose = \(self) AND (user_id IS NULL OR user_id = \(user?.id))")
        try db.run(
            """
            INSERT INTO account_links (secret_hash, purpose, user_id, expires_at)
            VALUES (\(secret.digest), \(self), \(user?.id), \(now + Self.lifetime))
            """)
        return origin + page.filled(with: Argument(.secret, secret.revealed))
    }

    /// Returns the link's user, or nil for a set-up link. Throws if the link is unknown or has expired.
    @discardableResult
    func check(_ secret: String, in db: Connection, at now: Timestamp) throws -> User? {
        let ids = try db.values("SELECT user_id FROM \(matching(secret, at: now))", as: User.ID?.self)
        guard let id = ids.first else { throw Problem.linkExpired }
        return try db.users.find(where: "id = \(id)")
    }

    func consume(_ secret: String, in db: Connection, at now: Timestamp) throws {
        guard try db.run("DELETE FROM \(matching(secret, at: now))") == 1 else { throw Problem.linkExpired }
    }

    private func matching(_ secret: String, at now: Timestamp) -> SQL {
        "account_links WHERE secret_hash = \(Secret(presented: secret).digest) AND purpose = \(self) AND expires_at > \(now)"
    }
}
