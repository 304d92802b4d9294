import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// Lets reviewers restore or remove posts and comments, and block users.
package struct Moderation: Sendable {
    private static let flagsShown = 20

    let store: Store

    /// Returns the posts and comments that await a ruling or, if `removed` is true, those that were removed.
    package func cases(
        in slug: String, removed: Bool, _ page: PageRequest, as caller: Caller
    ) async throws -> Page<ModerationCase> {
        try await store.read { db in
            let access = try db.projects.find(slug, for: caller, needing: .reviewer)
            let found = try casesFound(removed: removed, page, in: access, db)
            let (rows, next) = try db.reports.fit(page, to: found.map(\.report)).trimToPage(found) {
                PageRequest.cursor(of: $0.report.number, $0.comment)
            }
            let cases = try zip(rows, db.reports.list(withKeys: rows.map(\.report), in: access)).map { keys, report in
                try ModerationCase(
                    report: report, comment: db.comments.list(where: "key = \(keys.comment)", limit: 1).first?.comment,
                    flags: flags(onReport: keys.report, comment: keys.comment, db))
            }
            return Page(items: cases, nextCursor: next)
        }
    }

    package func rule(on id: Report.ID, in slug: String, _ ruling: Ruling, as caller: Caller) async throws {
        try await store.write { db, now in
            let access = try db.projects.find(slug, for: caller, needing: .reviewer)
            let target = try ModerationTarget(id, comment: ruling.comment, isPublished: false, in: access, db)
            try db.run("UPDATE flags SET settled_at = \(now) WHERE \(target.unsettledFlags)")
            switch ruling.action {
            case .restore:
                if ruling.comment == nil {
                    let isPending: SQL = "withheld = \(Withholding.pending) AND awaits_release = \(true)"
                    try db.reportWriter.update(
                        target.reportKey, [.awaitsRelease(false)], where: isPending, in: access, at: now)
                }
                // Approving a pending post does not clear it, so later flags can still hide it.
                try target.markCleared(
                    where: "COALESCE(withheld, '') <> \(Withholding.pending)", in: access, at: now, db)
                guard try target.setWithheld(nil, where: "withheld IS NOT NULL", in: access, at: now, db) else {
                    return
                }
                try target.emit(.reportPublished, or: .commentRestored, in: access, at: now, db)
            case .remove:
                let isNotRemoved: SQL = "COALESCE(withheld, '') <> \(Withholding.removed)"
                guard try target.setWithheld(.removed, where: isNotRemoved, in: access, at: now, db)
                else { return }
                if ruling.comment == nil {
                    let reason = try ruling.reason?.validText("reason", maxLength: 500).nonEmpty
                    try db.reportWriter.update(target.reportKey, [.removalReason(reason)], in: access, at: now)
                }
                try target.emit(.reportRemoved, or: .commentRemoved, in: access, at: now, db)
            default: throw Problem.invalid("action", "must be restore or remove")
            }
        }
    }

    package func blocked(in slug: String, _ page: PageRequest, as caller: Caller) async throws -> Page<Person> {
        try await store.read { db in
            let access = try db.projects.find(slug, for: caller, needing: .reviewer)
            let people = try db.rows(
                """
                SELECT id, name FROM participants JOIN users ON id = user_id
                WHERE project_key = \(access.key) AND state = \(Participation.blocked) AND name_key > \(page.cursor ?? "")
                ORDER BY name_key LIMIT \(page.rowsToFetch)
                """
            ) { try Person(id: $0["id"], name: $0["name"]) }
            return page.page(of: people, cursor: \.name.comparisonKey)
        }
    }

    package func setBlocked(_ isBlocked: Bool, user name: String, in slug: String, as caller: Caller) async throws {
        try await store.write { db, now in
            let access = try db.projects.find(slug, for: caller, needing: .reviewer)
            let user = try db.users.find(named: name)
            let userAccess = try db.projects.list(where: "key = \(access.key)", seenBy: user, limit: 1).first
            guard !isBlocked || userAccess?.grants(.reviewer) != true else {
                throw Problem.invalid("user", "is a reviewer or an owner. Take that role away first")
            }
            let (blocked, joined) = (Participation.blocked, Participation.joined)
            let change: SQL =
                isBlocked
                ? """
                INSERT INTO participants (project_key, user_id, state) VALUES (\(access.key), \(user.id), \(blocked))
                ON CONFLICT (project_key, user_id) DO UPDATE SET state = \(blocked) WHERE participants.state <> \(blocked)
                """
                : """
                UPDATE participants SET state = \(joined)
                WHERE project_key = \(access.key) AND user_id = \(user.id) AND state = \(blocked)
                """
            guard try db.run(change) == 1 else { return }
            if isBlocked, access.project.has(.contest) { try db.votes.withdraw(of: user, in: access, at: now) }
            try db.events.emit(isBlocked ? .userBlocked : .userUnblocked, in: access, at: now, member: user.id)
        }
    }

    /// Returns the keys of a page of cases and one more. Each source is read in the order of its index, and only as far
    /// as the page could reach.
    private func casesFound(
        removed: Bool, _ page: PageRequest, in access: ProjectAccess, _ db: Connection
    ) throws -> [(report: ReportKey, comment: Int64)] {
        let after = try page.cursorNumbers(count: 2) ?? [0, 0]
        func first(_ report: SQL, _ comment: SQL, from source: SQL, order: SQL) -> SQL {
            """
            SELECT * FROM (SELECT DISTINCT \(report) AS report_key, \(comment) AS comment_key FROM \(source)
                AND reports.deleted_at IS NULL AND \(report) >= \(after[0]) AND (\(report), \(comment)) > (\(after[0]), \(after[1]))
                ORDER BY \(order) LIMIT \(page.rowsToFetch)) AS cases
            """
        }
        let isOwnReport: SQL = "reports.key = report_key AND \(unindexed: "reports.project_key") = \(access.key)"
        var sources = (removed ? [Withholding.removed] : [.pending, .flagged]).flatMap { state in
            [
                first(
                    "key", "0", from: "reports WHERE project_key = \(access.key) AND withheld = \(state)", order: "key"),
                first(
                    "report_key", "comments.key",
                    from:
                        "comments CROSS JOIN reports WHERE \(isOwnReport) AND comments.withheld = \(state) AND comments.deleted_at IS NULL",
                    order: "report_key, comments.key"),
            ]
        }
        if !removed {
            let isFlagged: SQL = """
                flags.project_key = \(access.key) AND settled_at IS NULL
                AND NOT EXISTS (SELECT 1 FROM comments WHERE comments.key = comment_key AND comments.deleted_at IS NOT NULL)
                """
            sources.append(
                first(
                    "report_key", "comment_key",
                    from: "flags CROSS JOIN reports WHERE \(isOwnReport) AND \(isFlagged)",
                    order: "report_key, comment_key"))
        }
        let union = sources.dropFirst().reduce(sources[0]) { "\($0) UNION \($1)" }
        return try db.rows("\(union) ORDER BY 1, 2 LIMIT \(page.rowsToFetch)") {
            try ($0["report_key"], $0["comment_key"])
        }
    }

    private func flags(onReport report: ReportKey, comment: Int64, _ db: Connection) throws -> [Flag] {
        try db.rows(
            """
            SELECT id, name, reason, counts, flags.created_at FROM flags JOIN users ON id = user_id
            WHERE report_key = \(report) AND comment_key = \(comment) AND settled_at IS NULL
            ORDER BY flags.created_at DESC LIMIT \(Self.flagsShown)
            """
        ) {
            try Flag(
                author: Person(id: $0["id"], name: $0["name"]), reason: $0["reason"], counts: $0["counts"],
                createdAt: $0["created_at"])
        }
    }
}

extension ProjectAccess {
    var needsApproval: Bool { project.has(.approval) && !grants(.reviewer) }
}

extension Connection {
    package var moderation: ModerationQueries { ModerationQueries(db: self) }
}

/// The queries for approval and release.
package struct ModerationQueries {
    let db: Connection

    /// Resets moderation after a non-reviewer's edit: flags can hide the report again, and it needs approval and
    /// release again if the project requires them.
    func requireNewReview(of report: ReportRecord, in access: ProjectAccess, at now: Timestamp) throws {
        guard !access.grants(.reviewer) else { return }
        if report.kind == .report {
            try db.reportWriter.update(report.key, [.cleared(false)], in: access, at: now)
            if access.needsApproval {
                try db.reportWriter.update(
                    report.key, [.withheld(.pending)], where: "withheld IS NULL", in: access, at: now)
            }
        }
        if access.project.has(.contest), !access.areEntriesClosed(at: now) {
            // The jury has not seen this version.
            try db.run("UPDATE scores SET score = NULL WHERE report_key = \(report.key)")
        }
        if access.needsApproval { try db.notifications.alertReviewers(of: access, at: now) }
        try holdForRelease(report.key, in: access, at: now)
    }
}
