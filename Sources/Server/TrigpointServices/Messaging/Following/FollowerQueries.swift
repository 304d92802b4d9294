import Cryptography
import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointCore

extension Connection {
    var followers: FollowerQueries { FollowerQueries(db: self) }
}

/// The queries for private links, and for the addresses that get a report's news.
struct FollowerQueries {
    let db: Connection

    /// Makes a link, and returns its path. Only the hash of its secret is stored.
    @discardableResult
    func makeLink(_ purpose: LinkPurpose, for follower: Follower, secret: Secret = .generate()) throws -> String {
        try db.run(
            """
            INSERT INTO follow_links (secret_hash, report_key, user_id, purpose)
            VALUES (\(secret.digest), \(follower.report), \(follower.user), \(purpose)) ON CONFLICT DO NOTHING
            """)
        return purpose.path.filled(with: Argument(.secret, secret.revealed))
    }

    func find(_ secret: String, for purposes: [LinkPurpose] = [.page, .mail]) throws -> Follower? {
        try db.rows(
            "SELECT report_key, user_id FROM follow_links WHERE secret_hash = \(Secret(presented: secret).digest) AND purpose IN \(list: purposes)"
        ) { try Follower(report: $0["report_key"], user: $0["user_id"]) }.first
    }

    /// Returns the report with the follower's own access to it, or nil if they can no longer see it.
    func subject(of follower: Follower) throws -> (access: ProjectAccess, report: ReportRecord)? {
        let isItsProject: SQL = "key = (SELECT project_key FROM reports WHERE reports.key = \(follower.report))"
        guard let user = try db.users.find(where: "id = \(follower.user) AND deactivated_at IS NULL"),
            let access = try db.projects.list(where: isItsProject, seenBy: user, limit: 1).first,
            let report = try db.reports.records(where: "reports.key = \(follower.report) AND \(access.readableReports)")
                .first
        else { return nil }
        return (access, try report.withCurrentStatus(in: access))
    }

    /// Stores an address, and queues the mail that asks to confirm it.
    func setAddress(_ address: MailAddress, of follower: Follower, language: Language, at now: Timestamp) throws {
        // Anyone can type a stranger's address.
        for subject in [address.description.lowercased(), follower.user.description] {
            try RateLimit(10, per: .days(1), for: "follow confirmations", subject).spend(in: db, at: now)
        }
        try db.run("DELETE FROM follow_links WHERE \(follower.rows) AND purpose = \(LinkPurpose.confirm)")
        try db.run("DELETE FROM followers WHERE \(follower.rows)")
        try db.run(
            """
            INSERT INTO followers (report_key, user_id, email, language, asked_at)
            VALUES (\(follower.report), \(follower.user), \(address.description), \(language.rawValue), \(now))
            """)
        try db.jobs.enqueue(AskToConfirmFollowing(follower: follower), at: now)
    }

    /// Hands those who follow someone else's report over to the report that takes its place.
    func move(from key: ReportKey, to successor: ReportKey) throws {
        let isMoved: SQL = """
            report_key = \(key) AND user_id <> (SELECT COALESCE(author_id, '') FROM reports WHERE key = \(key))
            """
        try db.run(
            """
            UPDATE followers SET report_key = \(successor), awaits_mail = NULL
            WHERE \(isMoved) AND user_id NOT IN (SELECT user_id FROM followers WHERE report_key = \(successor))
            """)
        try db.run("UPDATE follow_links SET report_key = \(successor) WHERE \(isMoved)")
    }

    /// Queues a last mail to the other followers of a report that its reporter is about to erase.
    func tellOfErasure(by reporter: Follower, of followed: FollowedReport, at now: Timestamp) throws {
        let jobs = try db.rows(
            "SELECT email, language FROM followers WHERE report_key = \(reporter.report) AND user_id <> \(reporter.user) AND told_at IS NOT NULL"
        ) {
            try MailErasedByReporter(
                email: $0["email"], language: $0["language"], organisation: followed.project.organisation,
                form: Pages.project.url(followed.project), reference: followed.report.reference)
        }
        for job in jobs { try db.jobs.enqueue(job, at: now) }
    }

    /// Event handler: queues a mail to each confirmed follower of a report that has changed, or of its duplicates.
    func tell(of event: ProjectEvent) throws {
        let isNews =
            [.updatePosted, .reportRemoved, .reportDeleted, .reportRestored].contains(event.action)
            || event.action == .reportEdited && event.details.contains("status")
        let isMessage = [.reportNoted, .reportApproved, .reportRejected].contains(event.action)
        guard isNews || isMessage, let id = event.report else { return }
        let report: SQL = "SELECT key FROM reports WHERE project_key = \(event.access.key) AND id = \(id)"
        let isConcerned: SQL = isNews ? "TRUE" : "user_id = (SELECT author_id FROM reports WHERE key = (\(report)))"
        let followers = try db.rows(
            """
            UPDATE followers SET awaits_mail = 1
            WHERE report_key IN (\(report) UNION ALL SELECT key FROM reports WHERE duplicate_of = (\(report)))
                AND \(isConcerned) AND told_at IS NOT NULL AND awaits_mail IS NULL AND user_id <> \(event.access.user?.id.description ?? "")
            RETURNING report_key, user_id
            """
        ) { try Follower(report: $0["report_key"], user: $0["user_id"]) }
        for follower in followers {
            try db.jobs.enqueue(MailFollower(follower: follower), lane: follower.user.description, at: event.time)
        }
    }
}
