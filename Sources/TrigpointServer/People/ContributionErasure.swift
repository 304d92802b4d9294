import Database
import TrigpointAPI

/// An owner erases all that one person has sent to their project. The account, and other projects, are not touched.
struct ContributionErasure: Sendable {
    struct Preview: Sendable {
        let project: Project
        let person: Person
        let reports: Int
        /// A member's name stays in the history, and on their tasks and decisions.
        let keepsName: Bool
    }

    let store: Store

    func preview(of nameOrID: String, in slug: String, as caller: Caller) async throws -> Preview {
        try await store.read { db in
            let access = try db.project(slug, for: caller, needing: .owner)
            let user = try db.presentOrFormerUser(nameOrID)
            let reports: SQL =
                "SELECT 1 FROM reports WHERE project_key = \(access.key) AND author_id = \(user.id) AND erased_at IS NULL"
            return try Preview(
                project: access.project, person: user.person, reports: db.count(reports, upTo: .max),
                keepsName: Self.keepsName(of: user, in: access, db))
        }
    }

    func erase(sentBy nameOrID: String, to slug: String, as caller: Caller) async throws -> ErasedContributions {
        let id = try await preview(of: nameOrID, in: slug, as: caller).person.id
        let count = try await store.eraseReports(by: id, includingTaskAnswers: true) {
            try $0.project(slug, for: caller, needing: .owner)
        }
        try await store.write { db, now in
            let (access, user) = try (
                db.project(slug, for: caller, needing: .owner), db.presentOrFormerUser(id.description)
            )
            // Those that arrived meanwhile.
            while try db.eraseSomeReports(by: id, includingTaskAnswers: true, in: access, at: now) != nil {}
            let erasure = PersonErasure(
                person: user.person, projects: "\(list: [access.key])", includesTaskAnswers: true, now: now)
            try db.eraseContributions(erasure)
            try db.record(.personErased, in: access, at: now, member: id)
            guard try !Self.keepsName(of: user, in: access, db) else { return }
            try db.withdrawInvitations(overruledFor: user, in: access)
            try db.takeNameOff(erasure, giving: db.insertStandIn(named: "Erased person", at: now))
            try db.dropUnusedNames()
        }
        await store.removeSoon([])
        return ErasedContributions(reports: count)
    }

    private static func keepsName(of user: User, in access: ProjectAccess, _ db: Connection) throws -> Bool {
        try user.isAdmin || db.role(of: user, inProject: access.key) != nil
    }
}
