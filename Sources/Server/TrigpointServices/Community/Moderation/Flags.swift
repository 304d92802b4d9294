import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

package struct Flags: Sendable {
    /// Flags from accounts younger than this do not count towards hiding a post, because anyone can create accounts.
    private static let trustedAge = Duration.days(1)

    let store: Store

    package func flag(_ id: Report.ID, in slug: String, _ draft: FlagDraft, as caller: Caller) async throws {
        try await store.write { db, now in
            let access = try db.projects.find(slug, for: caller, using: .flags, rateLimit: .flags, at: now)
            let user = try caller.signedIn()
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

            let count: SQL = "SELECT COUNT(*) FROM flags WHERE \(target.unsettledFlags) AND counts = \(true)"
            let shouldHide: SQL = """
                withheld IS NULL AND is_cleared = \(false) AND (\(count)) >= \(access.project.community.flagThreshold)
                """
            guard try target.setWithheld(.flagged, where: shouldHide, in: access, at: now, db) else { return }
            // The event has no actor, because the author must not learn who flagged.
            try target.emit(.reportHidden, or: .commentHidden, in: access.asSystem(), at: now, db)
        }
    }
}
