import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// Lets jurors score a contest's entries without seeing who sent them, or what anyone else thinks of them.
package struct Jury: Sendable {
    package static let scores = 1...10

    let store: Store

    /// Entries come in the order of their random ids, which says nothing of when they arrived.
    package func entries(_ list: JuryList, in slug: String, _ page: PageRequest, as caller: Caller) async throws
        -> Page<JuryEntry>
    {
        try await store.read { db in
            let access = try Self.access(to: slug, for: caller, db)
            let found: [(key: ReportKey, id: Report.ID)] = try db.rows(
                """
                SELECT key, id FROM reports WHERE \(Self.entries(list, for: access)) AND id > \(page.cursor ?? "")
                ORDER BY id LIMIT \(page.rowsToFetch)
                """
            ) { try ($0["key"], $0["id"]) }
            let (rows, next) = try db.reports.fit(page, to: found.map(\.key)).trimToPage(
                found, cursor: \.id.description)
            let entries = try zip(rows, db.reports.list(withKeys: rows.map(\.key), in: access)).map { row, report in
                let own = try db.rows(
                    "SELECT score, is_shortlisted FROM scores WHERE report_key = \(row.key) AND juror_id = \(access.user?.id)"
                ) { try Score(score: $0["score"], isShortlisted: $0["is_shortlisted"]) }
                return JuryEntry(
                    id: report.id, title: report.title, description: report.properties.description,
                    photos: report.photos.map(\.published), own: own.first ?? Score())
            }
            return Page(items: entries, nextCursor: next)
        }
    }

    package func count(_ list: JuryList, in slug: String, as caller: Caller) async throws -> Int {
        try await store.read { db in
            try db.count(
                "SELECT 1 FROM reports WHERE \(Self.entries(list, for: Self.access(to: slug, for: caller, db)))",
                upTo: 10_000)
        }
    }

    package func give(_ score: Score, to id: Report.ID, in slug: String, as caller: Caller) async throws {
        try await store.write { db, _ in
            let access = try Self.access(to: slug, for: caller, db)
            try access.requireNoResult()
            guard score.score.map(Self.scores.contains) ?? true else {
                throw Problem.invalid("score", .mustBe(from: Self.scores.lowerBound, upTo: Self.scores.upperBound))
            }
            let key = try db.reports.keyOfPublished(id, in: access)
            guard try db.exists("SELECT 1 FROM reports WHERE key = \(key) AND \(Self.entries(.all, for: access))")
            else {
                throw Problem.forbidden("You cannot score an entry of your own.")
            }
            try db.run(
                """
                INSERT INTO scores (report_key, juror_id, project_key, score, is_shortlisted)
                VALUES (\(key), \(access.user?.id), \(access.key), \(score.score), \(score.isShortlisted == true))
                ON CONFLICT (report_key, juror_id) DO UPDATE SET score = excluded.score, is_shortlisted = excluded.is_shortlisted
                """)
        }
    }

    private static func access(to slug: String, for caller: Caller, _ db: Connection) throws -> ProjectAccess {
        _ = try caller.signedIn()
        let access = try db.projects.find(slug, for: caller)
        try access.require(feature: .contest)
        guard access.isJuror else {
            throw Problem.forbidden("You are not on the jury.")
        }
        return access
    }

    private static func entries(_ list: JuryList, for access: ProjectAccess) throws -> SQL {
        let scores: SQL = "SELECT 1 FROM scores WHERE report_key = reports.key"
        let isListed: SQL =
            switch list {
            case .all: "TRUE"
            case .unscored: "NOT EXISTS (\(scores) AND juror_id = \(access.user?.id) AND score IS NOT NULL)"
            case .shortlist: "EXISTS (\(scores) AND is_shortlisted = \(true))"
            default: throw Problem.invalid("list", "must be unscored, all or shortlist")
            }
        return "\(access.publishedReports) AND COALESCE(author_id, '') <> \(access.user?.id) AND \(isListed)"
    }
}
