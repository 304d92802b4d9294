import Cryptography
import Database
import TrigpointAPI

/// Deleting an account. Its row stays, without any detail, so that history and evidence can still point at it.
struct Departure: Sendable {
    let store: Store

    func deleteAccount(_ request: AccountDeletion, as caller: Caller) async throws {
        let user = try caller.signedIn()
        try await store.confirm(password: request.password ?? "", of: caller)
        let (portrait, uploads, unused) = try await store.write { db, now in
            let portrait = try db.ownProfile(of: user).portrait
            let unused = try eraseReports(of: user, db, at: now)
            let uploads: [UploadID] = try db.rows("SELECT id FROM uploads WHERE user_id = \(user.id)") { try $0.next() }
            try leaveProjects(user, db, at: now)
            try db.eraseComments(where: "author_id = \(user.id)", at: now)
            for key: Int64 in try db.rows("SELECT report_key FROM votes WHERE user_id = \(user.id)", { try $0.next() })
            {
                try db.setVote(0, of: user, onReport: key, at: now)
            }
            let tables: [SQL] = [
                "credentials", "account_links", "participants", "follows", "flags", "notifications", "uploads",
                "sightings", "passes",
            ]
            for table in tables { try db.run("DELETE FROM \(table) WHERE user_id = \(user.id)") }
            try db.run("DELETE FROM feedback WHERE author_id = \(user.id)")
            try db.run("DELETE FROM paths WHERE author_id = \(user.id) AND task_key IS NULL")
            // No name can hold a space, so this key is nobody's, and the former name is free again.
            try db.run(
                """
                UPDATE users SET name = 'Deleted account', name_key = \("deleted \(user.id)"), email = NULL,
                    email_key = NULL, phone = NULL, password_hash = NULL, is_admin = \(false), display_name = '', bio = '',
                    portrait_id = NULL, notification_mail = \(NotificationChannels.MailState.off), deleted_at = \(now)
                WHERE id = \(user.id)
                """)
            guard try !user.isAdmin || db.user(where: "is_admin = \(true) LIMIT 1") != nil else {
                throw Problem(409, .lastOwner, "Last admin", "A server needs an admin. Add another one first.")
            }
            if let portrait { try db.enqueue(RemovePortrait(id: portrait), at: now) }
            return (portrait, uploads, unused)
        }
        // What fails here is left to the jobs, and to housekeeping.
        await store.removeSoon(unused)
        if let portrait { try? await store.perform(RemovePortrait(id: portrait)) }
        for id in uploads { try? await store.files.removeAll(StoredFile.segments(of: id)) }
    }

    /// What was sent for a task stays.
    ///
    /// - Returns: The originals that no report has any more.
    private func eraseReports(of user: User, _ db: Connection, at now: Timestamp) throws -> [SHA256Digest] {
        try db.projectsWithReports(of: user).flatMap { access in
            let own: [(key: Int64, id: Report.ID)] = try db.rows(
                """
                SELECT key, id FROM reports
                WHERE project_key = \(access.key) AND author_id = \(user.id) AND task_key IS NULL AND deleted_at IS NULL
                """
            ) { try ($0.next(), $0.next()) }
            for (key, id) in own {
                try db.run(
                    """
                    UPDATE reports SET deleted_at = \(now), deleted_by = \(user.id), version = version + 1, updated_at = \(now)
                    WHERE key = \(key)
                    """)
                try db.record(.reportDeleted, in: access.anonymous, at: now, report: id)
            }
            let deleted = try db.erasable(where: "author_id = \(user.id) AND task_key IS NULL", in: access)
            return try db.erase(deleted, in: access.anonymous, at: now)
        }
    }

    private func leaveProjects(_ user: User, _ db: Connection, at now: Timestamp) throws {
        for access in try db.projects(where: "role IS NOT NULL", seenBy: user, limit: .max) {
            try db.run("DELETE FROM members WHERE project_key = \(access.key) AND user_id = \(user.id)")
            do {
                try db.keepOwned(access, after: user)
            } catch let problem as Problem where problem.code == .lastOwner {
                throw Problem(
                    409, .lastOwner, problem.title,
                    "You are the only owner of \(access.project.name.quoted). Make someone else an owner first.")
            }
            try db.record(.memberRemoved, in: access, at: now, member: user.id)
        }
    }
}

extension Connection {
    /// With all that an owner sees of them, because the user may have left.
    func projectsWithReports(of user: User) throws -> [ProjectAccess] {
        try rows(
            """
            SELECT key FROM projects
            WHERE EXISTS (SELECT 1 FROM reports WHERE project_key = projects.key AND author_id = \(user.id))
            """
        ) { try $0.next(Int64.self) }
        .compactMap(wholeProject)
    }
}
