import Cryptography
import Database
import TrigpointAPI
import TrigpointCommon

/// A link that works once, to create the first admin, set a password or confirm an address.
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

    /// Withdraws earlier links of this kind for the same user.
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

    /// The user whom a valid link is for, if any.
    @discardableResult
    func check(_ secret: String, in db: Connection, at now: Timestamp) throws -> User? {
        let users = try db.rows("SELECT user_id FROM \(matching(secret, at: now))") { try $0.next(User.ID?.self) }
        guard let id = users.first else { throw Problem.linkExpired }
        return try db.users.find(where: "id = \(id)")
    }

    func useUp(_ secret: String, in db: Connection, at now: Timestamp) throws {
        guard try db.run("DELETE FROM \(matching(secret, at: now))") == 1 else { throw Problem.linkExpired }
    }

    private func matching(_ secret: String, at now: Timestamp) -> SQL {
        "account_links WHERE secret_hash = \(Secret(presented: secret).digest) AND purpose = \(self) AND expires_at > \(now)"
    }
}
