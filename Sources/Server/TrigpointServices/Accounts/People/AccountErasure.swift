import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// Deletes accounts. Projects with the `keepsRecords` feature keep what the user sent, under the user's name. Other
/// projects erase it, except for answers to tasks, and attribute what remains to "Deleted account".
package struct AccountErasure: Sendable {
    private static let placeholderName = "Deleted account"

    let store: Store
    private let longWrites: LongWrites

    package init(store: Store, longWrites: LongWrites? = nil) {
        (self.store, self.longWrites) = (store, longWrites ?? LongWrites(store: store))
    }

    package func keptRecords(as caller: Caller) async throws -> KeptRecords {
        try await keptRecords(of: caller.signedIn())
    }

    package func keptRecords(of user: User, as caller: Caller) async throws -> KeptRecords {
        try caller.requireAdmin()
        return try await keptRecords(of: user)
    }

    package func deleteOwn(_ request: AccountDeletion, as caller: Caller) async throws {
        let user = try caller.signedIn()
        try await store.confirm(password: request.password ?? "", of: caller)
        try await delete(user, includingRecords: false, by: user)
    }

    package func erase(user name: String, _ request: UserErasure, as caller: Caller) async throws -> KeptRecords {
        try caller.requireAdmin()
        let user = try await store.read { try $0.users.findIncludingDeleted(name) }
        return try await delete(user, includingRecords: request.includingRecords == true, by: caller.user)
    }

    /// Deletes the account, starts to erase what it has sent, and returns the records that projects keep.
    ///
    /// - Parameter actor: The user whom the history names, or nil for the server's operator.
    @discardableResult
    package func delete(_ user: User, includingRecords: Bool, by actor: User?) async throws -> KeptRecords {
        let (keeping, portrait, uploads) = try await longWrites.perform { db, now in
            try db.accountErasure.requireDeletable(user, isOwnAccount: actor?.id == user.id)
            let portrait: Portrait.ID? = try db.value("SELECT portrait_id FROM users WHERE id = \(user.id)")
            let uploads: [UploadID] = try db.values("SELECT id FROM uploads WHERE user_id = \(user.id)")
            if let portrait { try db.jobs.enqueue(RemovePortrait(id: portrait), at: now) }
            let keeping = includingRecords ? [] : try db.accountErasure.projectsKeepingRecords(of: user)
            let placeholder = try close(user, keepingName: !keeping.isEmpty, by: actor, db, at: now)
            let write = try ErasePerson.begin(
                .eraseAccount, of: user.person, in: .allBut(keeping.map(\.key)), includingTaskAnswers: includingRecords,
                giving: placeholder, by: actor?.id == user.id ? nil : actor, db, at: now)
            return (write, (keeping, portrait, uploads))
        }.value
        // If a removal fails here, the queued jobs or housekeeping do it later.
        if let portrait { try? await store.perform(RemovePortrait(id: portrait)) }
        for id in uploads { try? await store.files.removeAll(StoredFile.segments(of: id)) }
        return try await store.read { try $0.accountErasure.records(of: user, in: keeping) }
    }

    private func keptRecords(of user: User) async throws -> KeptRecords {
        try await store.read { db in
            try db.accountErasure.records(of: user, in: db.accountErasure.projectsKeepingRecords(of: user))
        }
    }

    /// Deletes the account's own rows, and returns who is to be named instead where no record is kept.
    private func close(_ user: User, keepingName: Bool, by actor: User?, _ db: Connection, at now: Timestamp) throws
        -> Person
    {
        if actor?.id != user.id { try db.invitations.withdraw(knownTo: user) }
        for access in try db.accountErasure.memberships(of: user) {
            try db.events.emit(.memberRemoved, in: access.asSystem(onBehalfOf: actor), at: now, member: user.id)
        }
        try db.catalogue.deleteRows(ofAccount: user.id)
        try db.run(
            """
            UPDATE users SET email = NULL, email_key = NULL, phone = NULL, password_hash = NULL, is_admin = \(false),
                display_name = '', bio = '', portrait_id = NULL, notification_mail = \(NotificationChannels.MailState.off),
                deleted_at = COALESCE(deleted_at, \(now))
            WHERE id = \(user.id)
            """)
        if keepingName { return try db.accountErasure.insertPlaceholderUser(named: Self.placeholderName, at: now) }
        try db.accountErasure.dropNames(where: "id = \(user.id)")
        return Person(id: user.id, name: Self.placeholderName)
    }
}

extension User {
    /// Returns a unique `name_key` for a user whose name was erased. It holds a space, which no chosen name can.
    package static func nameKey(ofNameless id: User.ID) -> String { "deleted \(id)" }
}

extension Connection {
    var accountErasure: AccountErasureQueries { AccountErasureQueries(db: self) }
}

/// The queries for deleting an account.
struct AccountErasureQueries {
    let db: Connection

    /// Returns system access to the projects with reports by the user, who may no longer be a member of them.
    func projectsWithReports(of user: User) throws -> [ProjectAccess] {
        try db.projects.systemAccessToAll(
            where: "EXISTS (SELECT 1 FROM reports WHERE project_key = projects.key AND author_id = \(user.id))")
    }

    /// Inserts a deleted user, for rows to refer to instead of a person whose name is erased from them.
    func insertPlaceholderUser(named name: String, at now: Timestamp) throws -> Person {
        let id = User.ID()
        try db.run(
            """
            INSERT INTO users (id, name, name_key, is_admin, created_at, deleted_at)
            VALUES (\(id), \(name), \(User.nameKey(ofNameless: id)), \(false), \(now), \(now))
            """)
        return Person(id: id, name: name)
    }

    /// Frees the names of deleted accounts that are not the actor of any event. Call it after erasing records.
    func dropUnusedNames() throws {
        try dropNames(
            where: """
                deleted_at IS NOT NULL AND name_key NOT LIKE 'deleted %'
                AND NOT EXISTS (SELECT 1 FROM events WHERE actor_id = users.id)
                """)
    }

    func dropNames(where condition: SQL) throws {
        for id: User.ID in try db.values("SELECT id FROM users WHERE \(condition)") {
            try db.run(
                """
                UPDATE users SET name = 'Deleted account', name_key = \(User.nameKey(ofNameless: id)), real_name = NULL,
                    real_name_key = NULL
                WHERE id = \(id)
                """
            )
        }
    }

    /// Returns the projects that keep records and in which the user has sent, reviewed or answered something. Joining
    /// alone leaves no record.
    fileprivate func projectsKeepingRecords(of user: User) throws -> [ProjectAccess] {
        try db.projects.systemAccessToAll(
            where: """
                EXISTS (SELECT 1 FROM reports WHERE project_key = projects.key AND author_id = \(user.id) AND erased_at IS NULL)
                OR EXISTS (
                    SELECT 1 FROM events WHERE actor_id = \(user.id) AND project_key = projects.key
                        AND (\(unindexed: "report_id") IS NOT NULL OR \(unindexed: "task_id") IS NOT NULL
                            OR action = \(Event.Action.pathAdded)))
                """
        ).filter { $0.project.has(.keepsRecords) }
    }

    fileprivate func records(of user: User, in projects: [ProjectAccess]) throws -> KeptRecords {
        KeptRecords(
            kept: try projects.map { access in
                let reports: SQL =
                    "SELECT 1 FROM reports WHERE project_key = \(access.key) AND author_id = \(user.id) AND erased_at IS NULL"
                return .init(
                    slug: access.project.slug, name: access.project.name, reports: try db.count(reports, upTo: .max))
            })
    }

    fileprivate func memberships(of user: User) throws -> [ProjectAccess] {
        try db.projects.systemAccessToAll(where: "key IN (SELECT project_key FROM members WHERE user_id = \(user.id))")
    }

    fileprivate func requireDeletable(_ user: User, isOwnAccount: Bool) throws {
        try db.users.requireAnotherAdmin(than: user)
        let owners: SQL = "SELECT 1 FROM members WHERE project_key = projects.key AND role = \(Role.owner)"
        let name: String? = try db.value(
            """
            SELECT name FROM projects WHERE deleted_at IS NULL AND EXISTS (\(owners) AND user_id = \(user.id))
                AND NOT EXISTS (\(owners) AND user_id <> \(user.id)) ORDER BY slug
            """)
        guard let name else { return }
        throw Problem(
            409, .lastOwner, "Last owner",
            isOwnAccount
                ? "You are the only owner of \(name.quoted). Make someone else an owner first."
                : "\(user.name) is the only owner of \(name.quoted). Make someone else an owner first."
        ).because("last_owner")
    }
}
