import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// Stores and lists the feedback that people send to a project's owners.
package struct FeedbackBox: Sendable {
    let store: Store

    package func send(_ draft: FeedbackDraft, to slug: String, as caller: Caller) async throws {
        try await store.write { db, now in
            let access = try db.projects.find(slug, for: caller)
            try access.require(feature: .feed)
            try access.requireUnblocked()
            let text = try draft.text.validText("text", maxLength: Comments.maxLength)
            guard !text.isEmpty else { throw Problem.invalid("text", .required) }
            try RateLimit(10, per: .hours(1), for: "feedback", caller.address).spend(in: db, at: now)
            try db.run(
                """
                INSERT INTO feedback (project_key, author_id, text, created_at)
                VALUES (\(access.key), \(access.user?.id), \(text), \(now))
                """)
            try db.notifications.alert([.owner], of: access, to: .feedback, at: now)
        }
    }

    package func feedback(to slug: String, _ page: PageRequest, as caller: Caller) async throws -> Page<Feedback> {
        try await store.read { db in
            let access = try db.projects.find(slug, for: caller, needing: .owner)
            let found: [(key: Int64, feedback: Feedback)] = try db.rows(
                """
                SELECT key, users.id AS author_id, users.name AS author_name, text, feedback.created_at
                FROM feedback LEFT JOIN users ON id = author_id
                WHERE project_key = \(access.key) AND key < \(page.cursorNumbers(count: 1)?.first ?? .max)
                    AND \(access.pending.isRemainingPerson("COALESCE(author_id, '')"))
                ORDER BY key DESC LIMIT \(page.rowsToFetch)
                """
            ) { row in
                let author = try row.person("author_id", "author_name")
                return try (row["key"], Feedback(author: author, text: row["text"], createdAt: row["created_at"]))
            }
            return page.page(of: found, key: \.key, item: \.feedback)
        }
    }
}
