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
        let id = try await preview(of: nameOrID, in: slug, as: caller).person.id
        let count = try await store.eraseReports(by: id, includingTaskAnswers: true) {
            try $0.projects.find(slug, for: caller, needing: .owner)
        }
        try await store.write { db, now in
            let (access, user) = try (
                db.projects.find(slug, for: caller, needing: .owner), db.users.findIncludingDeleted(id.description)
            )
            // Erase the reports that arrived since the batches above.
            while try db.bin.eraseSomeReports(by: id, includingTaskAnswers: true, in: access, at: now) != nil {}
            let erasure = PersonErasure(
                person: user.person, projects: "\(list: [access.key])", includesTaskAnswers: true, now: now)
            try db.catalogue.eraseContributions(erasure)
            try db.events.emit(.personErased, in: access, at: now, member: id)
            guard try !Self.keepsName(of: user, in: access, db) else { return }
            try db.invitations.withdraw(overruledFor: user, in: access)
            try db.catalogue.removeName(
                erasure, giving: db.accountErasure.insertPlaceholderUser(named: "Erased person", at: now))
            try db.accountErasure.dropUnusedNames()
        }
        await store.removeUnusedOriginals([])
        return ErasedContributions(reports: count)
    }

    private static func keepsName(of user: User, in access: ProjectAccess, _ db: Connection) throws -> Bool {
        try user.isAdmin || db.members.role(of: user, inProject: access.key) != nil
    }
}
