import Database
import TrigpointAPI

// A deactivated account keeps its roles, sign-ins and tokens, and none of them works. So reactivating it undoes
// everything, and a phone then sends what it still holds.

extension Accounts {
    func user(_ nameOrID: String, as caller: Caller) async throws -> User {
        try caller.requireAdmin()
        return try await store.read { try $0.presentOrFormerUser(nameOrID) }
    }

    func edit(user name: String, _ edit: UserEdit, as caller: Caller) async throws -> User {
        try caller.requireAdmin()
        return try await store.write { try $0.setDeactivated(edit.isDeactivated, user: name, at: $1) }
    }
}

extension Administration {
    @discardableResult
    public func setDeactivated(_ isDeactivated: Bool, user name: String) async throws -> User {
        try await store.write { try $0.setDeactivated(isDeactivated, user: name, at: $1) }
    }
}

extension Connection {
    fileprivate func setDeactivated(_ isDeactivated: Bool, user name: String, at now: Timestamp) throws -> User {
        let user = try user(named: name)
        try run("UPDATE users SET deactivated_at = \(isDeactivated ? now : nil) WHERE id = \(user.id)")
        if isDeactivated {
            try requireAnotherAdmin(than: user)
            try withdrawInvitations(knownTo: user)
            try run("DELETE FROM account_links WHERE user_id = \(user.id)")
        }
        return try self.user(named: name)
    }

    func requireAnotherAdmin(than leaving: User) throws {
        let others: SQL = "is_admin = \(true) AND deactivated_at IS NULL AND id <> \(leaving.id) LIMIT 1"
        guard try !leaving.isAdmin || user(where: others) != nil else {
            throw Problem(409, .lastOwner, "Last admin", "A server needs an admin. Add another one first.")
        }
    }
}

extension Problem {
    static let deactivated = forbidden("This account has been deactivated. Ask an admin of this server.")
}
