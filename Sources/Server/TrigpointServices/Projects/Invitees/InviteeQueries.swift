import Cryptography
import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

extension Connection {
    package var invitees: InviteeQueries { InviteeQueries(db: self) }
}

/// The queries for invitees: members who have been enrolled from a table, and have yet to accept.
///
/// An invitee has a row in `users`, so that tasks can be theirs, but no way to sign in. Their e-mail address stays with
/// the membership: an owner must not learn who has an account, nor make one with another's address.
package struct InviteeQueries {
    /// Long enough for a letter to be posted, and to lie on a kitchen table.
    static let linkLifetime = Duration.days(90)

    let db: Connection

    func insert(named realName: String, role: Role, in access: ProjectAccess, at now: Timestamp) throws -> User {
        let stem = String(TaskQueries.words(in: [realName]).joined(separator: ".").prefix(32)).nonEmpty ?? "member"
        var name = stem
        while try db.users.isTaken(name: name) { name = "\(stem).\(Int.random(in: 10...99_999))" }
        try db.run(
            """
            INSERT INTO users (id, name, name_key, is_admin, created_at, is_invited)
            VALUES (\(User.ID()), \(name), \(name.comparisonKey), \(false), \(now), \(true))
            """)
        let user = try db.users.find(named: name)
        try db.users.setRealName(realName, of: user)
        try db.members.change(roleOf: user, from: nil, to: role, in: access, at: now)
        return user
    }

    func isInvitee(_ user: User.ID) throws -> Bool {
        try db.exists("SELECT 1 FROM users WHERE id = \(user) AND is_invited = 1")
    }

    func email(of user: User.ID, in project: ProjectKey) throws -> String? {
        try db.value("SELECT enrolled_email FROM members WHERE project_key = \(project) AND user_id = \(user)")
    }

    /// Queues an invitation to a new address. Links that were mailed to an earlier address stop working.
    func invite(_ user: User, in access: ProjectAccess, at now: Timestamp) throws {
        try db.run("DELETE FROM invitations WHERE invitee_id = \(user.id) AND created_by = invitee_id")
        try db.jobs.enqueue(MailInvitation(user: user.id, project: access.key.number), at: now)
    }

    /// Makes a personal link. One that is only mailed counts as the invitee's own, so it outlasts any owner's leaving.
    func makeLink(for user: User.ID, in project: ProjectKey, shownTo owner: User?, origin: String, at now: Timestamp)
        throws -> String
    {
        let secret = Secret.generate()
        try db.run(
            """
            INSERT INTO invitations (id, project_key, role, secret_hash, uses_left, created_by, expires_at, event_key, invitee_id)
            SELECT \(Invitation.ID()), project_key, role, \(secret.digest), 1, \(owner?.id ?? user), \(now + Self.linkLifetime),
                (SELECT MAX(key) FROM events WHERE project_key = \(project)), user_id
            FROM members WHERE project_key = \(project) AND user_id = \(user)
            """)
        return origin + Pages.join.filled(with: Argument(.secret, secret.revealed))
    }

    /// Turns an invitee into an account.
    func accept(_ invitee: User.ID, as account: ValidAccount) throws -> User {
        guard let user = try db.users.find(where: "id = \(invitee) AND is_invited = 1") else {
            throw Problem.linkExpired
        }
        try db.users.requireUnused(email: account.email, by: user)
        if account.name.comparisonKey != user.name.comparisonKey, try db.users.isTaken(name: account.name) {
            throw Problem.alreadyTaken("name", account.name)
        }
        try db.run(
            """
            UPDATE users SET name = \(account.name), name_key = \(account.name.comparisonKey), email = \(account.email),
                email_key = \(account.email?.comparisonKey)
            WHERE id = \(invitee)
            """)
        try db.users.setPassword(account.password, of: user)
        if let realName = account.realName { try db.users.setRealName(realName, of: user) }
        return try db.users.find(named: account.name)
    }

    /// Ends a user's invitation, because they can now sign in.
    func end(invitationOf user: User) throws {
        guard try db.run("UPDATE users SET is_invited = 0 WHERE id = \(user.id) AND is_invited = 1") == 1 else {
            return
        }
        try db.run("DELETE FROM invitations WHERE invitee_id = \(user.id)")
    }

    /// Gives an invitee's place in the project to someone who has an account already.
    func handOver(_ invitee: User.ID, to user: User, in project: ProjectKey, at now: Timestamp) throws {
        let isInvitee: SQL = "project_key = \(project) AND user_id = \(invitee)"
        let isUser: SQL = "project_key = \(project) AND user_id = \(user.id)"
        // Staff who try a link out must not take a farmer's tasks, and nobody can have two references.
        guard !user.isAdmin, try db.members.role(of: user, inProject: project) ?? .viewer < .reviewer,
            try !db.exists("SELECT 1 FROM members WHERE \(isUser) AND reference IS NOT NULL")
        else { throw Problem.invitationOfAnother }
        try db.run("DELETE FROM members WHERE \(isUser)")
        try db.run(
            "UPDATE members SET user_id = \(user.id) WHERE \(isInvitee)"
        )
        try db.run(
            """
            UPDATE users SET is_guest = 0, (real_name, real_name_key) = (
                SELECT COALESCE(users.real_name, real_name), COALESCE(users.real_name_key, real_name_key)
                FROM users AS invitee WHERE invitee.id = \(invitee))
            WHERE id = \(user.id)
            """)
        // Without a reference, an imported task is known by its assignee.
        try db.run(
            """
            UPDATE tasks SET assignee_id = \(user.id), import_identity = CASE WHEN import_reference IS NOT NULL THEN import_identity END
            WHERE project_key = \(project) AND assignee_id = \(invitee)
            """)
        try db.tasks.copyEnrolment(where: "project_key = \(project) AND assignee_id = \(user.id)")
        try db.run("UPDATE events SET member_id = \(user.id) WHERE member_id = \(invitee)")
        try db.run("UPDATE notifications SET user_id = \(user.id), awaits_mail = 0 WHERE user_id = \(invitee)")
        try db.run(
            "INSERT INTO crew_members (crew_key, user_id) SELECT crew_key, \(user.id) FROM crew_members WHERE user_id = \(invitee) ON CONFLICT DO NOTHING"
        )
        try forgetUnwanted(at: now, among: "id = \(invitee)")
    }

    /// Erases the invitees who are no longer members: they never agreed to an account.
    package func forgetUnwanted(at now: Timestamp, among condition: SQL = "TRUE") throws {
        let ids: [User.ID] = try db.values(
            """
            UPDATE users SET is_invited = 0, deleted_at = COALESCE(deleted_at, \(now))
            WHERE is_invited = 1 AND \(condition) AND NOT EXISTS (SELECT 1 FROM members WHERE user_id = users.id) RETURNING id
            """)
        for id in ids {
            try db.catalogue.deleteRows(ofAccount: id)
            let isTheirs: SQL = "project_key IN (SELECT key FROM projects) AND assignee_id = \(id)"
            try db.run("UPDATE tasks SET assignee_name = NULL WHERE \(isTheirs)")
            try db.tasks.index(where: isTheirs)
            try db.accountErasure.dropNames(where: "id = \(id)")
        }
    }
}

extension Problem {
    static let invitationOfAnother = Problem(
        409, .editConflict, "Someone else’s invitation",
        "This invitation is for someone else. Sign out, and open the link again."
    ).because("invitation_of_another")
}
