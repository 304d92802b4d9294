import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

package struct Comments: Sendable {
    package static let maxLength = 2000

    let store: Store

    package init(store: Store) {
        self.store = store
    }

    package func comments(
        on id: Report.ID, in slug: String, _ page: PageRequest, as caller: Caller
    ) async throws -> Page<ReportComment> {
        try await store.read { db in
            let access = try db.projects.find(slug, for: caller)
            let key = try db.reports.keyOfReadable(id, in: access)
            let isPublic: SQL = """
                withheld IS NULL AND EXISTS (SELECT 1 FROM reports WHERE reports.key = \(key) AND \(access.isShownInFull))
                """
            let isShown: SQL =
                access.grants(.reviewer) ? "TRUE" : "(\(isPublic) OR author_id = \(access.user?.id))"
            let found = try db.comments.list(
                where: """
                    report_key = \(key) AND \(isShown) AND key > \(page.cursorNumbers(count: 1)?.first ?? 0)
                    AND \(access.pending.isRemainingPerson("author_id")) AND \(access.grants(.reviewer) ? "TRUE" : access.isUnmuted("author_id"))
                    """,
                limit: page.rowsToFetch)
            return page.page(of: found, key: \.key, item: \.comment)
        }
    }

    package func add(
        _ draft: CommentDraft, id: ReportComment.ID, to report: Report.ID, in slug: String, as caller: Caller
    ) async throws -> CreationResult<ReportComment> {
        try await store.write { db, now in
            let access = try db.projects.find(slug, for: caller, using: .comments, rateLimit: .comments, at: now)
            let (author, key) = (try caller.signedIn().person, try db.reports.keyOfPublished(report, in: access))
            let text = try draft.text.validText("text", maxLength: Self.maxLength)
            guard !text.isEmpty else { throw Problem.invalid("text", .required) }
            let added = try db.run(
                """
                INSERT INTO comments (report_key, id, author_id, text, is_cleared, created_at)
                VALUES (\(key), \(id), \(author.id), \(text), \(false), \(now)) ON CONFLICT DO NOTHING
                """)
            // A deleted comment has no text left to compare. A retry counts as a repeat, and does not restore it.
            let isSame: SQL = "author_id = \(author.id) AND (text = \(text) OR deleted_at IS NOT NULL)"
            let stored = try db.rows(
                "SELECT created_at, withheld FROM comments WHERE report_key = \(key) AND id = \(id) AND \(isSame)"
            ) {
                try ReportComment(
                    id: id, author: author, text: text, createdAt: $0["created_at"], withheld: $0["withheld"])
            }
            guard let comment = stored.first else { throw Problem.idReused(for: "comment") }
            if added == 1 {
                try db.reportWriter.countComments(onReport: key)
                try db.statistics.countActivity(in: access, at: now)
                try db.events.emit(.commentAdded, in: access, at: now, report: report, details: [id.description])
            }
            return CreationResult(value: comment, isRepeat: added == 0)
        }
    }

    package func delete(_ id: ReportComment.ID, from report: Report.ID, in slug: String, as caller: Caller) async throws
    {
        let user = try caller.signedIn()
        try await store.write { db, now in
            let key = try db.reports.keyOfReadable(report, in: db.projects.find(slug, for: caller))
            let isThisComment: SQL = "report_key = \(key) AND id = \(id)"
            guard let author: User.ID = try db.value("SELECT author_id FROM comments WHERE \(isThisComment)") else {
                throw Problem.noSuchComment
            }
            guard author == user.id else { throw Problem.forbidden("Only its author can delete a comment.") }
            try db.comments.erase(where: isThisComment, at: now)
        }
    }
}

extension Connection {
    var comments: CommentQueries { CommentQueries(db: self) }
}

/// The queries for comments.
struct CommentQueries {
    let db: Connection

    /// Returns the matching comments, oldest first, without deleted ones.
    func list(where condition: SQL, limit: Int) throws -> [(key: Int64, comment: ReportComment)] {
        try db.rows(
            """
            SELECT key, comments.id, users.id AS author_id, users.name AS author_name, text,
                comments.created_at, withheld
            FROM comments JOIN users ON users.id = author_id
            WHERE comments.deleted_at IS NULL AND \(condition) ORDER BY key LIMIT \(limit)
            """
        ) {
            try (
                $0["key"],
                ReportComment(
                    id: $0["id"], author: Person(id: $0["author_id"], name: $0["author_name"]), text: $0["text"],
                    createdAt: $0["created_at"], withheld: $0["withheld"])
            )
        }
    }

    func erase(where condition: SQL, at now: Timestamp) throws {
        let reports: [ReportKey] = try db.values(
            """
            UPDATE comments SET text = '', withheld = NULL, deleted_at = \(now)
            WHERE \(condition) AND deleted_at IS NULL RETURNING report_key
            """
        )
        for key in Set(reports) { try db.reportWriter.countComments(onReport: key) }
    }
}

extension Problem {
    static let noSuchComment = notFound("The report has no comment with that id.")
}
