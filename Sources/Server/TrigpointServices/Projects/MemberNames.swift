import Database
import TrigpointAPI
import TrigpointCommon

// An office names a member by their reference, user name, e-mail address or full name. What its own table says
// of them is kept in `members`, apart from their account.

extension MemberQueries {
    /// Finds the member whom a text names in any of those ways. Throws if it could be several.
    func find(calledBy text: String, as field: String, in access: ProjectAccess) throws -> User? {
        let exact =
            try withReference(text, in: access) + matching("name_key = \(text.comparisonKey)", in: access)
            + (text.contains("@") ? withEmail(text, in: access) : [])
        return try only(of: exact.isEmpty ? withName(text, in: access) : exact, called: text, as: field)
    }

    func withReference(_ text: String, in access: ProjectAccess) throws -> [User] {
        try matching("reference_key = \(text.searchKey)", in: access)
    }

    func withEmail(_ text: String, in access: ProjectAccess) throws -> [User] {
        try matching("email_key = \(text.comparisonKey)", in: access)
            + matching("enrolled_email_key = \(text.comparisonKey)", in: access)
    }

    func withName(_ text: String, in access: ProjectAccess) throws -> [User] {
        let enrolled = try matching("enrolled_name_key = \(text.searchKey)", in: access)
        return enrolled.isEmpty ? try matching("real_name_key = \(text.searchKey)", in: access) : enrolled
    }

    func only(of users: [User], called text: String, as field: String) throws(Problem) -> User? {
        guard Set(users.map(\.id)).count < 2 else {
            throw .invalid(field, "\(text.quoted) could be several members. Give the reference or the user name of one")
        }
        return users.first
    }

    private func matching(_ condition: SQL, in access: ProjectAccess) throws -> [User] {
        try db.rows(
            "SELECT \(User.columns) FROM members JOIN users ON users.id = user_id WHERE project_key = \(access.key) AND \(condition) LIMIT 20"
        )
    }
}
