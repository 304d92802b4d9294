import Database
import TrigpointAPI

struct Comments: Sendable {
    static let maxLength = 2000

    let store: Store

    func comments(
        on id: Report.ID, in slug: String, _ page: PageRequest, as caller: Caller
    ) async throws -> Page<ReportComment> {
        try await store.read { db in
            let access = try db.project(slug, for: caller)
            let key = try db.keyOfReadable(id, in: access)
            let isPublic: SQL = """
                withheld IS NULL AND EXISTS (SELECT 1 FROM reports WHERE reports.key = \(key) AND \(access.isShownInFull))
                """
            let isShown: SQL =
                access.project.grants(.reviewer) ? "TRUE" : "(\(isPublic) OR author_id = \(access.user?.id))"
            let found = try db.comments(
                where: "report_key = \(key) AND \(isShown) AND key > \(page.cursorNumbers(count: 1)?.first ?? 0)",
                limit: page.rowsToFetch)
            return page.page(of: found, key: \.key, item: \.comment)
        }
    }

    func add(
        _ draft: CommentDraft, id: ReportComment.ID, to report: Report.ID, in slug: String, as caller: Caller
    ) async throws -> Creation<ReportComment> {
        try await store.write { db, now in
            let access = try db.project(slug, for: caller, using: .comments, .comments, at: now)
            let (author, key) = (try caller.signedIn().person, try db.keyOfPublished(report, in: access))
            let text = try draft.text.validText("text", maxLength: Self.maxLength)
            guard !text.isEmpty else { throw Problem.invalid("text", .required) }
            let added = try db.run(
                """
                INSERT INTO comments (report_key, id, author_id, text, is_cleared, created_at)
                VALUES (\(key), \(id), \(author.id), \(text), \(false), \(now)) ON CONFLICT DO NOTHING
                """)
            // One that has been deleted has lost its text, and stays deleted.
            let isSame: SQL = "author_id = \(author.id) AND (text = \(text) OR deleted_at IS NOT NULL)"
            let stored = try db.rows(
                "SELECT created_at, withheld FROM comments WHERE report_key = \(key) AND id = \(id) AND \(isSame)"
            ) { try ReportComment(id: id, author: author, text: text, createdAt: $0.next(), withheld: $0.next()) }
            guard let comment = stored.first else { throw Problem.idReused(for: "comment") }
            if added == 1 {
                try db.countComments(onReport: key)
                try db.noteActivity(in: access, at: now)
                try db.record(.commentAdded, in: access, at: now, report: report, details: [id.description])
            }
            return Creation(value: comment, isRepeat: added == 0)
        }
    }

    func delete(_ id: ReportComment.ID, from report: Report.ID, in slug: String, as caller: Caller) async throws {
        let user = try caller.signedIn()
        try await store.write { db, now in
            let key = try db.keyOfReadable(report, in: db.project(slug, for: caller))
            let isIt: SQL = "report_key = \(key) AND id = \(id)"
            guard let author: User.ID = try db.value("SELECT author_id FROM comments WHERE \(isIt)") else {
                throw Problem.noSuchComment
            }
            guard author == user.id else { throw Problem.forbidden("Only its author can delete a comment.") }
            try db.eraseComments(where: isIt, at: now)
        }
    }
}

extension Connection {
    /// Oldest first, without the deleted ones.
    func comments(where condition: SQL, limit: Int) throws -> [(key: Int64, comment: ReportComment)] {
        try rows(
            """
            SELECT key, comments.id, users.id, users.name, text, comments.created_at, withheld
            FROM comments JOIN users ON users.id = author_id
            WHERE comments.deleted_at IS NULL AND \(condition) ORDER BY key LIMIT \(limit)
            """
        ) {
            try (
                $0.next(),
                ReportComment(
                    id: $0.next(), author: Person(id: $0.next(), name: $0.next()), text: $0.next(),
                    createdAt: $0.next(), withheld: $0.next())
            )
        }
    }

    func eraseComments(where condition: SQL, at now: Timestamp) throws {
        let reports: [Int64] = try rows(
            """
            UPDATE comments SET text = '', withheld = NULL, deleted_at = \(now)
            WHERE \(condition) AND deleted_at IS NULL RETURNING report_key
            """
        ) { try $0.next() }
        for key in Set(reports) { try countComments(onReport: key) }
    }

    /// For a row of `reports`.
    static let shownComments: SQL = """
        (SELECT COUNT(*) FROM comments WHERE report_key = reports.key AND comments.deleted_at IS NULL AND comments.withheld IS NULL)
        """

    func countComments(onReport key: Int64) throws {
        try run("UPDATE reports SET comment_count = \(Self.shownComments) WHERE key = \(key)")
    }
}

extension Problem {
    static let noSuchComment = notFound("The report has no comment with that id.")
}
