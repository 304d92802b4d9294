import Cryptography
import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointCore
import TrigpointStore

/// Ranks a contest's entries, and fixes that ranking when an owner publishes it.
package struct Results: Sendable {
    private struct Placing: Sendable {
        let key: ReportKey
        var place = 0
        let netVotes: Int
        let meanScore: Double?
    }

    /// A result lists the entries down to this place, but no more than `maxEntries`.
    private static let (lastPlace, maxEntries) = (20, 200)

    let store: Store

    package func result(of slug: String, as caller: Caller) async throws -> ContestResult {
        try await store.read { try published(in: $0.projects.find(slug, for: caller), $0) }
    }

    package func preview(_ draft: ResultDraft, in slug: String, as caller: Caller) async throws -> ContestResult {
        try await store.readInPresentLanguage { db in
            let access = try db.projects.find(slug, for: caller, needing: .owner, feature: .contest)
            return try result(from: ranking(by: draft.basis, in: access, db), draft.validated(), in: access, db)
        }
    }

    package func publish(_ given: ResultDraft, in slug: String, as caller: Caller) async throws -> ContestResult {
        try await store.write { db, now in
            let access = try db.projects.find(slug, for: caller, needing: .owner, feature: .contest)
            let draft = try given.validated()
            if access.project.settings.resultAt != nil {
                let fixed = try published(in: access, db)
                guard fixed.fingerprint == draft.fingerprint else { throw Problem.resultIsFixed }
                return fixed
            }
            guard access.project.closing.map({ now >= $0 }) == true else {
                throw Problem.editConflict(
                    "The contest is still open. Publish its result after its last day for posts.")
            }
            let ranking = try ranking(by: draft.basis, in: access, db)
            guard !ranking.isEmpty else {
                throw Problem.editConflict(
                    "No entry has \(draft.basis != .votes ? "a score" : "more votes up than down") yet.")
            }
            let result = try result(from: ranking, draft, in: access, db)
            guard draft.fingerprint ?? result.fingerprint == result.fingerprint else {
                throw Problem.editConflict(
                    "The ranking is not the one that you saw, so nothing was published. Look at it again.")
            }
            guard result.warnings.isEmpty || draft.fingerprint != nil else {
                throw Problem.editConflict(
                    (result.warnings + ["To publish it anyway, send a preview’s fingerprint."]).joined(separator: " "))
            }
            try save(ranking, draft, in: access, db, at: now)
            for (placing, entry) in zip(ranking, result.entries) where entry.isWinner {
                try tell(placing, author: entry.report?.authorID, in: access, db, at: now)
            }
            return try published(in: db.projects.find(slug, for: caller), db)
        }
    }

    private func ranking(by basis: ResultBasis, in access: ProjectAccess, _ db: Connection) throws -> [Placing] {
        let scores: SQL = "FROM scores WHERE report_key = reports.key"
        let mean: SQL = "(SELECT CAST(SUM(score) AS DOUBLE PRECISION) / COUNT(score) \(scores) AND score IS NOT NULL)"
        func best(where condition: SQL, by order: SQL) throws -> [Placing] {
            try db.rows(
                """
                SELECT key, up_votes - down_votes AS net_votes, \(mean) AS mean_score FROM reports
                WHERE \(access.publishedReports) AND awaits_release = \(false) AND \(condition)
                ORDER BY \(order), key LIMIT \(Self.maxEntries)
                """
            ) { try Placing(key: $0["key"], netVotes: $0["net_votes"], meanScore: $0["mean_score"]) }
        }
        var ranked: [Placing]
        if basis == .votes {
            ranked = try best(where: "up_votes > down_votes", by: "up_votes - down_votes DESC")
        } else {
            let judged: SQL = "SELECT report_key FROM scores WHERE project_key = \(access.key)"
            let isScored: SQL = "key IN (\(judged) AND score IS NOT NULL)"
            let isShortlisted: SQL = "\(isScored) AND key IN (\(judged) AND is_shortlisted = \(true))"
            ranked = basis == .jury ? try best(where: isShortlisted, by: "mean_score DESC") : []
            if ranked.isEmpty { ranked = try best(where: isScored, by: "mean_score DESC") }
        }
        let places = ranked.map { basis == .votes ? Double($0.netVotes) : $0.meanScore }.places
        for index in ranked.indices { ranked[index].place = places[index] }
        return ranked.filter { $0.place <= Self.lastPlace }
    }

    private func result(from ranking: [Placing], _ draft: ResultDraft, in access: ProjectAccess, _ db: Connection)
        throws
        -> ContestResult
    {
        let shown: [ReportKey] = try db.values(
            "SELECT key FROM reports WHERE key IN \(list: ranking.map(\.key)) AND \(access.isPublished) AND \(access.isShownInFull)"
        )
        let reports = Dictionary(zip(shown, try db.reports.listWithoutFields(withKeys: shown, in: access))) { $1 }
        let entries = try ranking.map { placing in
            let (report, isWinner) = (reports[placing.key], placing.place <= draft.winningPlaces ?? 0)
            return PlacedEntry(
                place: placing.place, isTied: ranking.count { $0.place == placing.place } > 1, isWinner: isWinner,
                netVotes: placing.netVotes, meanScore: draft.basis != .votes ? placing.meanScore : nil,
                report: report?.withPublicCopies,
                realName: isWinner ? try db.entrants.find(report?.authorID, in: access)?.realName : nil)
        }
        let parts = ["\(draft.basis) \(draft.winningPlaces ?? 0)"] + ranking.map { "\($0.key) \($0.place)" }
        let doubts = RankingDoubts(ranked: ranking.map(\.key), access: access, db: db)
        return ContestResult(
            basis: draft.basis, message: draft.message ?? "", publishedAt: access.project.settings.resultAt,
            fingerprint: String(
                SHA256Digest(of: "\(access.project.id)" + parts.joined(separator: ",")).description.prefix(16)),
            entries: entries,
            warnings: access.project.settings.resultAt == nil ? try doubts.warnings(by: draft.basis) : [])
    }

    private func published(in access: ProjectAccess, _ db: Connection) throws -> ContestResult {
        let found = try db.rows("SELECT basis, winning_places, message FROM results WHERE project_key = \(access.key)")
        {
            try ResultDraft(basis: $0["basis"], winningPlaces: $0["winning_places"], message: $0["message"])
        }
        guard let draft = found.first else { throw Problem.notFound("No result has been published yet.") }
        let ranking = try db.rows(
            "SELECT report_key, place, net_votes, mean_score FROM result_entries WHERE project_key = \(access.key) ORDER BY place, report_key"
        ) {
            try Placing(
                key: $0["report_key"], place: $0["place"], netVotes: $0["net_votes"], meanScore: $0["mean_score"])
        }
        return try result(from: ranking, draft, in: access, db)
    }

    private func save(
        _ ranking: [Placing], _ draft: ResultDraft, in access: ProjectAccess, _ db: Connection, at now: Timestamp
    )
        throws
    {
        try db.run(
            """
            INSERT INTO results (project_key, basis, winning_places, message)
            VALUES (\(access.key), \(draft.basis), \(draft.winningPlaces), \(draft.message ?? ""))
            """)
        for placing in ranking {
            try db.run(
                """
                INSERT INTO result_entries (report_key, project_key, place, net_votes, mean_score)
                VALUES (\(placing.key), \(access.key), \(placing.place), \(placing.netVotes), \(placing.meanScore))
                """)
        }
        var settings = access.project.settings
        settings.resultAt = now
        try db.projects.save(settings, in: access)
        try db.events.emit(.resultPublished, in: access, at: now)
    }

    private func tell(
        _ placing: Placing, author: User.ID?, in access: ProjectAccess, _ db: Connection, at now: Timestamp
    ) throws {
        guard let author else { return }
        let news = NewNotification(
            kind: .result, action: .resultPublished, detail: String(placing.place), report: placing.key.number)
        try db.notifications.insert("SELECT \(author)", news, in: access.asSystem(), at: now)
        try db.jobs.enqueue(MailWinner(report: placing.key.number, user: author), at: now)
    }
}

extension ResultDraft {
    fileprivate func validated() throws -> ResultDraft {
        guard [.jury, .scores, .votes].contains(basis) else {
            throw Problem.invalid("basis", "must be jury, scores or votes")
        }
        guard (1...20).contains(winningPlaces ?? 3) else {
            throw Problem.invalid("winning_places", .mustBe(from: 1, upTo: 20))
        }
        return ResultDraft(
            basis: basis, winningPlaces: winningPlaces ?? 3,
            message: try message?.validText("message", maxLength: 2000),
            fingerprint: fingerprint)
    }
}
