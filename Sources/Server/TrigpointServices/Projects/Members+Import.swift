import Database
import SystemSupport
import TrigpointAPI
import TrigpointCommon

/// The columns of a table of members.
package enum MemberColumn: String, SpreadsheetColumn {
    case user, role

    package var headings: WordList {
        self == .role
            ? "role rolle rôle rol ruolo rola"
            : "user username login account member benutzer benutzername usuario utilisateur"
    }

    package var words: WordList { self == .role ? "role" : "email mail correo courriel" }
}

extension Members {
    private static let maxRows = 10_000

    /// Adds the accounts that a table names, or changes their roles. Without a role, a newcomer becomes a contributor.
    package func importMembers(from source: FileSource, options: FileOptions, to slug: String, as caller: Caller)
        async throws -> ImportOutcome
    {
        _ = try await store.read { try $0.projects.find(slug, for: caller, needing: .owner) }
        let received = try await source.receive(into: store.folder, upTo: TableContents.maxBytes)
        let memory = try await store.memory.reserveForFile()
        defer { memory.release() }
        let sheet = try await onDiskThread {
            let table = try TableContents(received, options: options, maxRows: Self.maxRows, in: store.folder)
            return try Spreadsheet<MemberColumn>(table, needing: [.user], hasPositions: false, options: options)
        }
        return try await store.importing(options) { db, now in
            let access = try db.projects.find(slug, for: caller, needing: .owner)
            var (outcome, seen) = (ImportOutcome(), Set<User.ID>())
            let rows = try sheet.read(each: "member") { row in
                guard let login = row[.user]?.asBareCell else { throw Problem.invalid("user", .required) }
                let user = try Self.user(named: login, for: caller, in: access, db)
                guard seen.insert(user.id).inserted else { throw Problem.invalid("user", "is in the file twice") }
                return (user: user, role: try row[.role].map(Self.role))
            }
            // Owners go first, so that the project keeps one while another steps down.
            for (user, role) in rows.filter({ $0.role == .owner }) + rows.filter({ $0.role != .owner }) {
                let before = try db.members.role(of: user, inProject: access.key)
                let after = role ?? before ?? .contributor
                try db.members.change(roleOf: user, from: before, to: after, in: access, at: now)
                if before == nil {
                    outcome.added += 1
                } else if before == after {
                    outcome.known += 1
                } else {
                    outcome.changed += 1
                }
            }
            sheet.describe(in: &outcome)
            return outcome
        }
    }

    /// Finds an account. Only an admin can name a newcomer by e-mail address: others would learn whose address it is.
    private static func user(named login: String, for caller: Caller, in access: ProjectAccess, _ db: Connection) throws
        -> User
    {
        if let user = try db.users.find(login: login),
            try user.name.comparisonKey == login.comparisonKey || caller.user?.isAdmin == true
                || db.members.role(of: user, inProject: access.key) != nil
        {
            return user
        }
        throw Problem.invalid(
            "user", "\(login.quoted) is no user name. Send an invitation link to someone with no account")
    }

    private static func role(_ text: String) throws(Problem) -> Role {
        guard let role = Role(rawValue: text.asBareCell.lowercased()) else {
            throw .invalid("role", "must be viewer, contributor, reviewer or owner, not \(text.quoted)")
        }
        return role
    }
}
