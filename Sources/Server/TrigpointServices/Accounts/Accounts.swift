import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

package struct Accounts: Sendable {
    let store: Store

    package func users(_ page: PageRequest, as caller: Caller) async throws -> Page<User> {
        try caller.requireAdmin()
        return try await store.read { db in
            let users: [User] = try db.rows(
                """
                SELECT \(User.columns) FROM users WHERE deleted_at IS NULL AND is_anonymous = \(false)
                    AND name_key > \(page.cursor ?? "")
                ORDER BY name_key LIMIT \(page.rowsToFetch)
                """)
            return page.page(of: users, cursor: \.name.comparisonKey)
        }
    }

    package func edit(_ edit: AccountEdit, as caller: Caller) async throws -> User {
        let id = try caller.signedIn().id
        return try await store.write { db, _ in
            guard var user = try db.users.find(where: "id = \(id)") else { throw Problem.signInRequired }
            let formerEmail = user.email
            if let email = edit.email { user.email = try email.validEmail() }
            if let phone = edit.phone { user.phone = try phone.validPhone() }
            if let name = edit.realName { user.realName = try name.validRealName() }
            try db.users.requireUnused(email: user.email, by: user)
            // The old mailbox may still hold a working reset link.
            if user.email != formerEmail {
                try db.run("DELETE FROM account_links WHERE user_id = \(user.id)")
                if user.isGuest == true || user.email == nil {
                    try db.notifications.setNotificationMail(.off, of: user)
                }
            }
            try db.run(
                """
                UPDATE users SET email = \(user.email), email_key = \(user.email?.comparisonKey), phone = \(user.phone),
                    real_name = \(user.realName), real_name_key = \(user.realName?.searchKey)
                WHERE id = \(user.id)
                """)
            return user
        }
    }
}

extension String {
    /// Returns the validated phone number, or nil if it is empty. It is not normalized, because only people dial it.
    fileprivate func validPhone() throws(Problem) -> String? {
        let number = try validLine("phone", maxLength: 40)
        guard !number.isEmpty else { return nil }
        guard number.contains(where: \.isNumber),
            number.unicodeScalars.allSatisfy({ $0.isOne(of: "0123456789+-()/. x") })
        else { throw .invalid("phone", "must be a number such as +44 20 7946 0958") }
        return number
    }
}
