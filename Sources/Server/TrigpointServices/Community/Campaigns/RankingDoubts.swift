import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointCore

/// Finds what an organiser must know before they publish a ranking.
struct RankingDoubts {
    let ranked: [ReportKey]
    let access: ProjectAccess
    let db: Connection

    private var isRanked: SQL { "reports.key IN \(list: ranked)" }
    private var scores: SQL { "FROM scores WHERE project_key = \(access.key)" }

    func warnings(by basis: ResultBasis) throws -> [String] {
        guard !ranked.isEmpty else { return [] }
        let waiting: SQL = """
            project_key = \(access.key) AND deleted_at IS NULL AND (withheld IN \(list: [Withholding.pending, .flagged])
                OR withheld IS NULL AND awaits_release = \(true))
            """
        let staff: SQL =
            "SELECT user_id FROM members WHERE project_key = \(access.key) AND role IN \(list: [Role.reviewer, .owner])"
        let isCopy: SQL = """
            EXISTS (SELECT 1 FROM photos AS own JOIN photos AS copy ON copy.sha256 = own.sha256
                JOIN reports AS other ON other.key = copy.report_key WHERE own.report_key = reports.key
                AND other.key <> reports.key AND other.project_key = \(access.key) AND other.deleted_at IS NULL)
            """
        return try (basis == .votes ? [] : juryWarnings(by: basis))
            + [
                count(waiting, as: localized("Entries that wait under Moderation, and are left out")),
                list("author_id IN (\(staff))", as: localized("Sent by a reviewer or an owner")),
                list(isCopy, as: localized("Has the same file as another entry")),
            ].compactMap(\.self)
    }

    private func juryWarnings(by basis: ResultBasis) throws -> [String] {
        let isScored: SQL = "key IN (SELECT report_key \(scores) AND score IS NOT NULL)"
        let isShortlisted: SQL = "key IN (SELECT report_key \(scores) AND is_shortlisted = \(true))"
        let hasShortlist =
            try basis == .jury && db.exists("SELECT 1 FROM reports WHERE \(isRanked) AND \(isShortlisted)")
        let offTheList = try count(
            "\(access.publishedReports) AND \(hasShortlist ? "NOT \(isShortlisted)" as SQL : "FALSE")",
            as: localized("Entries that are left out because they are not on the shortlist, whatever their scores")
        ).map {
            $0 + " " + localized("To rank them too, decide by the jury without its shortlist.")
        }
        let unscored = try count(
            "\(access.publishedReports) AND \(hasShortlist ? isShortlisted : "TRUE") AND NOT \(isScored)",
            as: localized("Entries that are left out because nobody has scored them"))
        let gaps: [(name: String, count: Int)] = try db.rows(
            """
            SELECT name, (SELECT COUNT(*) FROM reports WHERE \(isRanked) AND COALESCE(author_id, '') <> users.id
                AND NOT EXISTS (SELECT 1 FROM scores WHERE report_key = reports.key AND juror_id = users.id
                    AND score IS NOT NULL)) AS gaps
            FROM users WHERE id IN (SELECT juror_id \(scores) UNION SELECT user_id FROM participants
                WHERE project_key = \(access.key) AND state = \(Participation.juror)) ORDER BY name_key
            """
        ) { try ($0["name"], $0["gaps"]) }
        return [offTheList, unscored].compactMap(\.self)
            + gaps.filter { $0.count > 0 }.map {
                localized("Entries in this ranking that \($0.name) has not scored: \($0.count).")
            }
    }

    private func count(_ condition: SQL, as what: String) throws -> String? {
        let count = try db.count("SELECT 1 FROM reports WHERE \(condition)", upTo: .max)
        return count == 0 ? nil : "\(what): \(count)."
    }

    private func list(_ condition: SQL, as what: String) throws -> String? {
        let titles: [String] = try db.values(
            "SELECT title FROM reports WHERE \(isRanked) AND \(condition) ORDER BY key")
        return titles.isEmpty ? nil : "\(what): \(titles.map(\.quoted).joined(separator: ", "))."
    }
}
