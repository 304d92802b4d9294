import Database
import TrigpointAPI
import TrigpointStore

/// Lets an owner erase everything that one person has sent to a project. The account and other projects are unaffected.
package struct ContributionErasure: Sendable {
    package struct Preview: Sendable {
        package let project: Project
        package let person: Person
        package let reports: Int
        /// Whether the name stays in the history and on tasks and reviews, as it does for members and admins.
        package let keepsName: Bool
    }

    let store: Store
    let longWrites: LongWrites

    package func preview(of nameOrID: String, in slug: String, as caller: Caller) async throws -> Preview {
        try await store.read { db in
            let access = try db.projects.find(slug, for: caller, needing: .owner)
            let user = try db.users.findIncludingDeleted(nameOrID)
            let reports: SQL =
                "SELECT 1 FROM reports WHERE project_key = \(access.key) AND author_id = \(user.id) AND erased_at IS NULL"
            return try Preview(
                project: access.payload, person: user.person, reports: db.count(reports, upTo: .max),
                keepsName: Self.keepsName(of: user, in: access, db))
        }
    }

    package func erase(sentBy nameOrID: String, to slug: String, as caller: Caller) async throws -> ErasedContributions
    {
        let (_, count) = try await longWrites.perform { db, now in
            let access = try db.projects.find(slug, for: caller, needing: .owner)
            let user = try db.users.findIncludingDeleted(nameOrID)
            try db.events.emit(.personErased, in: access, at: now, member: user.id)
            var placeholder: Person?
            if try !Self.keepsName(of: user, in: access, db) {
                try db.invitations.withdraw(overruledFor: user, in: access)
                placeholder = try db.accountErasure.insertPlaceholderUser(named: "Erased person", at: now)
            }
            let write = try ErasePerson.begin(
                .eraseContributions, of: user.person, in: .only(access.key), includingTaskAnswers: true,
                giving: placeholder, by: access.user, db, at: now)
            return (write, ())
        }
        return ErasedContributions(reports: count)
    }

    private static func keepsName(of user: User, in access: ProjectAccess, _ db: Connection) throws -> Bool {
        try user.isAdmin || db.members.role(of: user, inProject: access.key) != nil
    }
}
