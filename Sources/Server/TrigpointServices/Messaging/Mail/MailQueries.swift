import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

extension MailAddress: StoredAsText {}

extension ProjectAccess {
    /// Owners answer for what leaves their project, so they see everyone's.
    var visibleMails: SQL {
        "mails.project_key = \(key) AND \(grants(.owner) ? "TRUE" as SQL : "mails.sender_id = \(user?.id)")"
    }
}

extension Connection {
    var mails: MailQueries { MailQueries(db: self) }
}

/// The queries for mails.
struct MailQueries {
    let db: Connection

    func find(_ id: Mail.ID, in access: ProjectAccess, at now: Timestamp) throws -> Mail {
        guard let mail = try list(where: "mails.id = \(id)", in: access, PageRequest(limit: 1), at: now).items.first
        else { throw Problem.notFound("You have sent no mail with that id.") }
        return mail
    }

    func list(
        where condition: SQL, in access: ProjectAccess, _ page: PageRequest, at now: Timestamp
    ) throws -> Page<Mail> {
        let isBelowCursor = try page.isBelowCursor("key")
        let found = try db.rows(
            """
            SELECT key, mails.id, users.id, users.name, subject, message, mails.reports, share_hash, expires_at,
                mails.created_at
            FROM mails JOIN users ON users.id = mails.sender_id
            LEFT JOIN shares ON secret_hash = share_hash AND expires_at > \(now)
            WHERE \(access.visibleMails) AND \(condition) AND \(isBelowCursor)
            ORDER BY key DESC LIMIT \(page.rowsToFetch)
            """
        ) { row in
            let key: Int64 = try row.next()
            let mail = try Mail(
                id: row.next(), sender: Person(id: row.next(), name: row.next()), subject: row.next(),
                message: row.next(), reports: row.nextJSON(), recipients: recipients(ofMail: key),
                asLink: row.next(String?.self) != nil, linkExpiresAt: row.next(), createdAt: row.next())
            return (key: key, mail: mail)
        }
        return page.page(of: found, key: \.key, item: \.mail)
    }

    /// Nil when the id is taken.
    func insert(_ mail: ValidMail, from sender: User, in access: ProjectAccess, at now: Timestamp) throws -> Int64? {
        try db.value(
            """
            INSERT INTO mails (project_key, id, sender_id, subject, message, reports, created_at)
            VALUES (\(access.key), \(mail.id), \(sender.id), \(mail.subject), \(mail.message), \(json: mail.reports),
                \(now))
            ON CONFLICT DO NOTHING RETURNING key
            """)
    }

    func enqueue(_ recipients: [MailAddress], ofMail key: Int64, in access: ProjectAccess, at now: Timestamp) throws {
        for (ordinal, address) in recipients.enumerated() {
            let job = SendMail(recipient: Identifier())
            try db.run(
                """
                INSERT INTO mail_recipients (id, mail_key, ordinal, address, state, attempts)
                VALUES (\(job.recipient), \(key), \(ordinal), \(address), \(DeliveryProgress.State.waiting), 0)
                """)
            try db.jobs.enqueue(job, lane: access.project.id.description, at: now)
        }
    }

    /// The size of the originals, for each of the reports that can be sent.
    func photoBytes(ofReports ids: [Report.ID], in access: ProjectAccess) throws -> [Int] {
        try db.values(
            """
            SELECT CAST(COALESCE(SUM(byte_count), 0) AS BIGINT) FROM reports
            LEFT JOIN photos ON report_key = reports.key LEFT JOIN originals ON originals.sha256 = photos.sha256
            WHERE \(access.listedReports(among: ids)) GROUP BY reports.key
            """
        )
    }

    /// Once no recipient waits for a mail, only the hash of its link's secret is kept.
    func forgetSentLinks(where condition: SQL) throws {
        try db.run(
            """
            UPDATE mails SET unsent_link = NULL WHERE \(condition)
            AND NOT EXISTS (SELECT 1 FROM mail_recipients WHERE mail_key = mails.key AND \(DeliveryProgress.isPending))
            """)
    }

    private func recipients(ofMail key: Int64) throws -> [MailRecipient] {
        try db.rows(
            "SELECT address, \(DeliveryProgress.columns) FROM mail_recipients WHERE mail_key = \(key) ORDER BY ordinal"
        ) { try MailRecipient(address: $0.next(), progress: DeliveryProgress(row: &$0)) }
    }
}
