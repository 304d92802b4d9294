import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

package struct Members: Sendable {
    let store: Store
    let canSendMail: Bool

    package init(store: Store, canSendMail: Bool = false) {
        (self.store, self.canSendMail) = (store, canSendMail)
    }

    package func members(of slug: String, _ page: PageRequest, as caller: Caller) async throws -> Page<Member> {
        try await store.read { db in
            let access = try db.projects.find(slug, for: caller, needing: .viewer)
            return try db.members.list(
                where: access.hidesOtherMembers ? "user_id = \(access.user?.id)" : "TRUE", in: access, page)
        }
    }

    package func set(_ role: Role, of name: String, in slug: String, as caller: Caller) async throws -> Member {
        try await store.write { db, now in
            let access = try db.projects.find(slug, for: caller, needing: .owner)
            let user = try db.users.find(named: name)
            try db.members.change(
                roleOf: user, from: db.members.role(of: user, inProject: access.key), to: role, in: access, at: now)
            return Member(user: user.person, role: role)
        }
    }

    package func remove(_ name: String, from slug: String, as caller: Caller) async throws {
        try await store.write { db, now in
            let isLeaving = name.comparisonKey == caller.user?.name.comparisonKey
            let access = try db.projects.find(slug, for: caller, needing: isLeaving ? .viewer : .owner)
            let user = try db.users.find(named: name)
            if !isLeaving { try db.invitations.withdraw(usedBy: user, in: access, at: now) }
            guard try db.run("DELETE FROM members WHERE project_key = \(access.key) AND user_id = \(user.id)") == 1
            else { return }
            try db.crews.remove(user, fromAllIn: access)
            try db.alerts.remove(user, fromAllIn: access)
            try db.members.requireOwner(access, after: user)
            try db.events.emit(.memberRemoved, in: access, at: now, member: user.id)
            try db.invitees.forgetUnwanted(at: now, among: "id = \(user.id)")
        }
    }
}

extension Connection {
    var members: MemberQueries { MemberQueries(db: self) }
}

/// The queries for members.
struct MemberQueries {
    let db: Connection

    func role(of user: User, inProject key: ProjectKey) throws -> Role? {
        try db.value("SELECT role FROM members WHERE project_key = \(key) AND user_id = \(user.id)")
    }

    func list(where condition: SQL, in access: ProjectAccess, _ page: PageRequest) throws -> Page<Member> {
        let members = try db.rows(
            """
            SELECT id, name, real_name, role, reference, is_invited, enrolled_email FROM members JOIN users ON id = user_id
            WHERE project_key = \(access.key) AND \(condition) AND name_key > \(page.cursor ?? "")
            ORDER BY name_key LIMIT \(page.rowsToFetch)
            """
        ) { row in
            var member = try Member(
                user: Person(id: row["id"], name: row["name"], realName: row["real_name"]), role: row["role"])
            member.isInvited = try row["is_invited", as: Bool.self] ? true : nil
            if access.grants(.reviewer) { member.reference = try row["reference"] }
            if access.grants(.owner), member.isInvited == true { member.invitedEmail = try row["enrolled_email"] }
            return member
        }
        return page.page(of: members, cursor: \.user.name.comparisonKey)
    }

    /// Returns the ids of the members with these user names. Throws if one is no member.
    func users(named names: [String], as field: String, upTo limit: Int, in access: ProjectAccess) throws -> Set<
        User.ID
    > {
        guard names.count <= limit else { throw Problem.invalid(field, "must be at most \(limit) people") }
        return try Set(
            names.map { name -> User.ID in
                let id: User.ID? = try db.value(
                    "SELECT id FROM users JOIN members ON user_id = id WHERE project_key = \(access.key) AND name_key = \(name.comparisonKey)"
                )
                guard let id else {
                    throw Problem.invalid(field, "must be members of this project, which \(name.quoted) is not")
                }
                return id
            })
    }

    /// Returns the users whose ids a query selects, by name. Only members may be shown the result.
    func people(among ids: SQL) throws -> [Person] {
        try db.rows("SELECT id, name, real_name FROM users WHERE id IN (\(ids)) ORDER BY \(unindexed: "name_key")") {
            try Person(id: $0["id"], name: $0["name"], realName: $0["real_name"])
        }
    }

    func setRole(_ role: Role, of user: User, inProject key: ProjectKey) throws {
        try db.run(
            """
            INSERT INTO members (project_key, user_id, role) VALUES (\(key), \(user.id), \(role))
            ON CONFLICT (project_key, user_id) DO UPDATE SET role = excluded.role
            """)
        try db.run("UPDATE users SET is_guest = \(false) WHERE id = \(user.id)")
    }

    /// Call this after changing or removing a member. It throws if no owner remains, and deletes a former owner's
    /// invitations, so that they cannot rejoin through one.
    func requireOwner(_ access: ProjectAccess, after changed: User) throws {
        // Lock the project's row, so that two owners cannot demote each other concurrently on any database.
        try db.run("UPDATE projects SET slug = slug WHERE key = \(access.key)")
        let owners: SQL = "SELECT user_id FROM members WHERE project_key = \(access.key) AND role = \(Role.owner)"
        guard try db.value("\(owners) LIMIT 1", as: User.ID.self) != nil else { throw Problem.lastOwner }
        try db.run(
            """
            DELETE FROM invitations
            WHERE project_key = \(access.key) AND created_by = \(changed.id) AND created_by NOT IN (\(owners))
                AND created_by <> COALESCE(invitee_id, '')
            """)
    }
}

extension Problem {
    fileprivate static let lastOwner = Problem(
        409, .lastOwner, "Last owner", "A project needs an owner. Make someone else an owner first."
    ).because("last_owner")
}

extension MemberQueries {
    /// Gives a user a role, and records that. Throws if it would leave the project with no owner.
    func change(roleOf user: User, from before: Role?, to role: Role, in access: ProjectAccess, at now: Timestamp)
        throws
    {
        guard before != role else { return }
        if try db.invitees.isInvitee(user.id) {
            // Whoever holds the invitation will become this user, and only their own project chose who that is.
            let isElsewhere = try db.exists(
                "SELECT 1 FROM members WHERE user_id = \(user.id) AND project_key <> \(access.key)")
            guard role != .owner, !isElsewhere else {
                throw Problem.invalid(
                    "role", "cannot be given to \(user.name.quoted) before they have accepted their invitation")
            }
            try db.run("UPDATE invitations SET role = \(role) WHERE invitee_id = \(user.id)")
        }
        try setRole(role, of: user, inProject: access.key)
        try requireOwner(access, after: user)
        let action: Event.Action = before == nil ? .memberAdded : .memberChanged
        try db.events.emit(action, in: access, at: now, member: user.id, details: [role.rawValue])
    }
}
