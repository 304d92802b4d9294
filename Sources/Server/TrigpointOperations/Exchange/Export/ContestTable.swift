import Cryptography
import Database
import Foundation
import TrigpointAPI
import TrigpointCommon
import TrigpointCore
import TrigpointServices
import TrigpointStore

/// The tables with which an organiser checks a contest.
enum ContestTable: String {
    case entries, votes, scores

    private static let entriesAtOnce = 100

    func table(of access: ProjectAccess, in store: Store) -> PlainTable {
        // Votes are secret. Within one file a voter keeps their code, so that a ring of new accounts shows.
        let salt = Secret.generate()
        @Sendable func voterCode(_ id: String) -> String {
            String(SHA256Digest(of: salt.revealed + id).description.prefix(10))
        }
        return PlainTable(names: ["entry", "title"] + names) { visit in
            var last = ""
            while true {
                let (ids, rows) = try await store.read { [last] db in
                    let ids: [Report.ID] = try db.values(
                        """
                        SELECT id FROM reports WHERE \(Self.entries(in: db.projects.refreshed(access))) AND id > \(last)
                        ORDER BY id LIMIT \(Self.entriesAtOnce)
                        """)
                    return (
                        ids,
                        try self.rows(
                            of: "reports.project_key = \(access.key) AND reports.id IN \(list: ids)",
                            voterCode: voterCode, zone: access.project.zone, db)
                    )
                }
                guard let id = ids.last else { return }
                try await visit(rows)
                last = id.description
            }
        }
    }

    /// An entry that has been withdrawn from the result stays until it is erased, so that the result can be checked.
    private static func entries(in access: ProjectAccess) -> SQL {
        """
        reports.project_key = \(access.key) AND (\(access.isPublished) OR erased_at IS NULL AND \(access.remainingReports)
            AND EXISTS (SELECT 1 FROM result_entries WHERE report_key = reports.key))
        """
    }

    private var names: [String] {
        switch self {
        case .entries:
            [
                "nickname", "real_name", "contact", "sent_at", "licence", "votes_up", "votes_down", "mean_score",
                "shortlisted", "place",
            ]
        case .votes: ["voter", "voter_joined_on", "vote"]
        case .scores: ["juror", "score", "shortlisted"]
        }
    }

    private func rows(of entries: SQL, voterCode: (String) -> String, zone: TimeZone, _ db: Connection) throws
        -> [[FieldValue?]]
    {
        let scores: SQL = "FROM scores WHERE report_key = reports.key"
        let source: SQL =
            switch self {
            case .entries:
                """
                users.name, entrants.real_name, contact, reports.created_at, licence, up_votes, down_votes,
                    (SELECT CAST(SUM(score) AS DOUBLE PRECISION) / COUNT(score) \(scores) AND score IS NOT NULL) AS mean_score,
                    EXISTS (SELECT 1 \(scores) AND is_shortlisted = \(true)) AS is_shortlisted, place
                FROM reports LEFT JOIN users ON users.id = author_id
                    LEFT JOIN entrants ON entrants.project_key = reports.project_key AND user_id = author_id
                    LEFT JOIN result_entries ON report_key = reports.key
                """
            case .votes:
                "user_id, users.created_at, value FROM reports JOIN votes ON report_key = key JOIN users ON users.id = user_id"
            case .scores:
                "users.name, score, is_shortlisted FROM reports JOIN scores ON report_key = key JOIN users ON users.id = juror_id"
            }
        return try db.rows("SELECT reports.id, title, \(source) WHERE \(entries) ORDER BY reports.id") { row in
            func text(_ name: StaticString) throws -> FieldValue? {
                try row[name, as: String?.self].map(FieldValue.text)
            }
            func count(_ name: StaticString) throws -> FieldValue? {
                try row[name, as: Int?.self].map { .number(Double($0)) }
            }
            func time() throws -> FieldValue { .text(try row["created_at", as: Timestamp.self].description) }
            let start = try [text("id"), text("title")]
            switch self {
            case .entries:
                return try start + [
                    text("name"), text("real_name"), text("contact"), time(), text("licence"), count("up_votes"),
                    count("down_votes"), row["mean_score", as: Double?.self].map(FieldValue.number),
                    .flag(row["is_shortlisted"]),
                    count("place"),
                ]
            case .votes:
                return try start + [
                    .text(voterCode(row["user_id"])), .text(zone.localTime(at: row["created_at"]).date.description),
                    count("value"),
                ]
            case .scores: return try start + [text("name"), count("score"), .flag(row["is_shortlisted"])]
            }
        }
    }
}
