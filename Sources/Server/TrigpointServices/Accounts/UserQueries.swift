import Database
import Passwords
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

extension User: RowDecodable {
    package static let columns: SQL = """
        users.id, users.name, users.real_name, users.email, users.phone, users.is_admin, users.created_at, users.is_guest,
        users.password_hash IS NOT NULL AS has_password, users.is_anonymous,
        users.deactivated_at IS NOT NULL AS is_deactivated, users.deleted_at IS NOT NULL AS is_deleted
        """

    public init(row: inout Row) throws {
        try self.init(
            id: row["id"], name: row["name"], email: row["email"], phone: row["phone"], isAdmin: row["is_admin"],
            createdAt: row["created_at"])
        (realName, isGuest, hasPassword) = try (row["real_name"], row["is_guest"], row["has_password"])
        isAnonymous = try row["is_anonymous", as: Bool.self] ? true : nil
        isDeactivated = try row["is_deactivated", as: Bool.self] ? true : nil
        isDeleted = try row["is_deleted", as: Bool.self] ? true : nil
    }

    package var person: Person { Person(id: id, name: name) }
}

extension Connection {
    package var users: UserQueries { UserQueries(db: self) }
}

/// The queries for accounts.
package struct UserQueries {
    let db: Connection

    package func find(where condition: SQL) throws -> User? {
        try db.row("SELECT \(User.columns) FROM users WHERE deleted_at IS NULL AND \(condition)")
    }

    /// Finds a user by name or e-mail address.
    package func find(login: String) throws -> User? {
        try find(where: "(name_key = \(login.comparisonKey) OR email_key = \(login.comparisonKey))")
    }

    package func find(named name: String) throws -> User {
        guard let user = try find(where: "name_key = \(name.comparisonKey)") else {
            throw Problem.notFound("There is no user named \(name.quoted).")
        }
        return user
    }

    /// Finds a user by name or id, including a deleted account whose name is still on records.
    package func findIncludingDeleted(_ nameOrID: String) throws -> User {
        let query: SQL =
            "SELECT \(User.columns) FROM users WHERE name_key = \(nameOrID.comparisonKey) OR id = \(User.ID(nameOrID))"
        guard let user: User = try db.row(query) else {
            throw Problem.notFound("There is no user named \(nameOrID.quoted).")
        }
        return user
    }

    /// Whether an account has this name. A deleted account keeps its name for as long as records show it.
    package func isTaken(name: String) throws -> Bool {
        try db.exists("SELECT 1 FROM users WHERE name_key = \(name.comparisonKey)")
    }

    func passwordHash(of user: User) throws -> PasswordHash? {
        try db.value("SELECT password_hash FROM users WHERE id = \(user.id)").map(PasswordHash.init(encoded:))
    }

    /// Sets the password, deletes the user's account links, and makes their EGNSS4ALL apps sign in again.
    func setPassword(_ password: PasswordHash, of user: User) throws {
        try db.run("UPDATE users SET password_hash = \(password.encoded) WHERE id = \(user.id)")
        try db.run("DELETE FROM account_links WHERE user_id = \(user.id)")
        try db.invitees.end(invitationOf: user)
        try db.run("UPDATE passes SET signed_in_at = NULL WHERE user_id = \(user.id)")
    }

    package func insert(_ account: ValidAccount, isAdmin: Bool, at now: Timestamp) throws -> User {
        let user = User(id: User.ID(), name: account.name, email: account.email, isAdmin: isAdmin, createdAt: now)
        let inserted = try db.run(
            """
            INSERT INTO users (id, name, name_key, email, email_key, password_hash, is_admin, created_at, real_name,
                real_name_key)
            VALUES (\(user.id), \(user.name), \(user.name.comparisonKey), \(user.email), \(user.email?.comparisonKey),
                \(account.password.encoded), \(isAdmin), \(now), \(account.realName), \(account.realName?.searchKey))
            ON CONFLICT DO NOTHING
            """)
        if inserted == 1 { return try self.find(named: user.name) }
        try requireUnused(email: user.email, by: user)
        throw Problem.alreadyTaken("name", user.name)
    }

    func setRealName(_ name: String?, of user: User) throws {
        try db.run("UPDATE users SET real_name = \(name), real_name_key = \(name?.searchKey) WHERE id = \(user.id)")
    }

    func requireUnused(email: String?, by user: User) throws {
        guard let email, try self.find(where: "email_key = \(email.comparisonKey) AND id <> \(user.id)") != nil
        else { return }
        throw Problem.alreadyTaken("email", email)
    }
}
