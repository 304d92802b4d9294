import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

// A deactivated account keeps its roles, sign-ins and tokens, but none of them works. Reactivating it restores them
// all, so that a phone can then send the reports that it still holds.

extension Accounts {
    package func user(_ nameOrID: String, as caller: Caller) async throws -> User {
        try caller.requireAdmin()
        return try await store.read { try $0.users.findIncludingDeleted(nameOrID) }
    }

    package func edit(user name: String, _ edit: UserEdit, as caller: Caller) async throws -> User {
        try caller.requireAdmin()
        return try await store.write { db, now in
            if let realName = edit.realName {
                try db.users.setRealName(realName.validRealName(), of: db.users.find(named: name))
            }
            return try edit.isDeactivated.map { try db.users.setDeactivated($0, user: name, at: now) }
                ?? db.users.find(named: name)
        }
    }
}

extension UserQueries {
    package func setDeactivated(_ isDeactivated: Bool, user name: String, at now: Timestamp) throws -> User {
        let user = try find(named: name)
        try db.run("UPDATE users SET deactivated_at = \(isDeactivated ? now : nil) WHERE id = \(user.id)")
        if isDeactivated {
            try requireAnotherAdmin(than: user)
            try db.invitations.withdraw(knownTo: user)
            try db.run("DELETE FROM account_links WHERE user_id = \(user.id)")
        }
        return try self.find(named: name)
    }

    func requireAnotherAdmin(than leaving: User) throws {
        let others: SQL = "is_admin = \(true) AND deactivated_at IS NULL AND id <> \(leaving.id) LIMIT 1"
        guard try !leaving.isAdmin || find(where: others) != nil else {
            throw Problem(409, .lastOwner, "Last admin", "A server needs an admin. Add another one first.").because(
                "last_owner")
        }
    }
}

extension Problem {
    static let deactivated = forbidden("This account has been deactivated. Ask an admin of this server.").because(
        "deactivated")
}
