import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

package struct Flags: Sendable {
    /// Flags from accounts younger than this do not count towards hiding a post, because anyone can create accounts.
    private static let trustedAge = Duration.days(1)

    let store: Store

    /// Anyone can flag in a public project. The feature `flags` decides whether enough flags hide something.
    package func flag(_ id: Report.ID, in slug: String, _ draft: FlagDraft, as caller: Caller) async throws {
        try await store.write { db, now in
            let access = try db.projects.find(slug, for: caller)
            if !access.project.isPublic { try access.require(feature: .flags) }
            try access.requireUnblocked()
            let user = try flagger(caller, of: draft.comment?.description ?? id.description, in: access, db, at: now)
            guard let user else { return }
            let reason = try draft.reason?.validText("reason", maxLength: 500) ?? ""
            let target = try ModerationTarget(id, comment: draft.comment, isPublished: true, in: access, db)
            let added = try db.run(
                """
                INSERT INTO flags (report_key, comment_key, user_id, project_key, reason, counts, created_at)
                VALUES (\(target.reportKey), \(target.commentKey), \(user.id), \(access.key), \(reason),
                    \(now - user.createdAt >= Self.trustedAge), \(now))
                ON CONFLICT DO NOTHING
                """)
            guard added == 1 else { return }
            try db.notifications.alertReviewers(of: access, at: now)

            guard access.project.has(.flags) else { return }
            let count: SQL = "SELECT COUNT(*) FROM flags WHERE \(target.unsettledFlags) AND counts = \(true)"
            let shouldHide: SQL = """
                withheld IS NULL AND is_cleared = \(false) AND (\(count)) >= \(access.project.community.flagThreshold)
                """
            guard try target.setWithheld(.flagged, where: shouldHide, in: access, at: now, db) else { return }
            // The event has no actor, because the author must not learn who flagged.
            try target.emit(.reportHidden, or: .commentHidden, in: access.asSystem(), at: now, db)
        }
    }

    /// Returns who flags. A stranger gets an anonymous account, or nil if they have flagged the same thing today.
    private func flagger(
        _ caller: Caller, of subject: String, in access: ProjectAccess, _ db: Connection, at now: Timestamp
    ) throws -> User? {
        if let user = caller.user {
            try access.limit(on: .flags)?.spend(in: db, at: now)
            return user
        }
        try RateLimit(10, per: .hours(1), for: "flags", caller.network).spend(in: db, at: now)
        let isFirst = try RateLimit(1, per: .days(1), for: "flag", caller.network, subject).spendIfAllowed(
            in: db, at: now)
        return isFirst ? try db.users.insertAnonymousUser(at: now) : nil
    }
}
