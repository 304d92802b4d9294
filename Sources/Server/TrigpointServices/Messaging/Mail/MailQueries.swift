import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

extension MailAddress: StoredAsText {}

extension ProjectAccess {
    /// A condition on `mails`. Owners are responsible for what leaves their project, so they see all mails. Others see
    /// only their own.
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
            SELECT key, mails.id, users.id AS sender_id, users.name AS sender_name, subject, message, mails.reports,
                share_hash, expires_at, mails.created_at
            FROM mails JOIN users ON users.id = mails.sender_id
            LEFT JOIN shares ON secret_hash = share_hash AND expires_at > \(now)
            WHERE \(access.visibleMails) AND \(condition) AND \(isBelowCursor)
            ORDER BY key DESC LIMIT \(page.rowsToFetch)
            """
        ) { row in
            let key: Int64 = try row["key"]
            let mail = try Mail(
                id: row["id"], sender: Person(id: row["sender_id"], name: row["sender_name"]), subject: row["subject"],
                message: row["message"], reports: row.json("reports"), recipients: recipients(ofMail: key),
                asLink: row["share_hash", as: String?.self] != nil, linkExpiresAt: row["expires_at"],
                createdAt: row["created_at"])
            return (key: key, mail: mail)
        }
        return page.fitting(found.map { $0.mail.message.utf8.count + 40 * $0.mail.reports.count }).page(
            of: found, key: \.key, item: \.mail)
    }

    /// Returns the new mail's key, or nil if a mail with that id already exists.
    func insert(_ mail: ValidMail, from sender: User, in access: ProjectAccess, at now: Timestamp) throws -> Int64? {
        try db.value(
            """
            INSERT INTO mails (project_key, id, sender_id, subject, message, reports, created_at, has_stamp, has_marks)
            VALUES (\(access.key), \(mail.id), \(sender.id), \(mail.subject), \(mail.message), \(json: mail.reports),
                \(now), \(mail.style?.hasStamp == true), \(mail.style?.hasMarks == true))
            ON CONFLICT DO NOTHING RETURNING key
            """)
    }

    /// Returns how the photos of the matching mail are copied, or nil if it sends the originals.
    func style(where condition: SQL) throws -> CopyStyle? {
        try db.rows("SELECT has_stamp, has_marks FROM mails WHERE \(condition)") {
            try CopyStyle(stamp: $0["has_stamp", as: Bool.self], marks: $0["has_marks", as: Bool.self])
        }.first ?? nil
    }

    /// Makes a mail carry a link to its reports instead of their photos.
    func addLink(to key: Int64, of reports: [Report.ID], origin: String, in access: ProjectAccess, at now: Timestamp)
        throws
    {
        let secret = try db.shares.insert(of: reports, inProject: access.key, by: access.user, at: now)
        let link = origin + Pages.share.filled(with: Argument(.secret, secret.revealed))
        try db.run("UPDATE mails SET share_hash = \(secret.digest), unsent_link = \(link) WHERE key = \(key)")
    }

    func enqueue(
        _ recipients: [MailAddress], ofMail key: Int64, origin: String, in access: ProjectAccess, at now: Timestamp
    ) throws {
        for (ordinal, address) in recipients.enumerated() {
            let job = SendMail(recipient: Identifier(), origin: origin)
            try db.run(
                """
                INSERT INTO mail_recipients (id, mail_key, ordinal, address, state, attempts)
                VALUES (\(job.recipient), \(key), \(ordinal), \(address), \(DeliveryProgress.State.waiting), 0)
                """)
            try db.jobs.enqueue(job, lane: access.project.id.description, at: now)
        }
    }

    /// Returns the total size of each report's original photos. Reports that the user cannot send are left out.
    func photoBytes(ofReports ids: [Report.ID], in access: ProjectAccess) throws -> [Int] {
        try db.values(
            """
            SELECT CAST(COALESCE(SUM(byte_count), 0) AS BIGINT) FROM reports
            LEFT JOIN photos ON report_key = reports.key LEFT JOIN originals ON originals.sha256 = photos.sha256
            WHERE \(access.listedReports(among: ids)) GROUP BY reports.key
            """
        )
    }

    /// Deletes the stored link of mails that have no pending recipient, so that only the hash of its secret remains.
    func clearSentLinks(where condition: SQL) throws {
        try db.run(
            """
            UPDATE mails SET unsent_link = NULL WHERE \(condition)
            AND NOT EXISTS (SELECT 1 FROM mail_recipients WHERE mail_key = mails.key AND \(DeliveryProgress.isPending))
            """)
    }

    private func recipients(ofMail key: Int64) throws -> [MailRecipient] {
        try db.rows(
            "SELECT address, \(DeliveryProgress.columns) FROM mail_recipients WHERE mail_key = \(key) ORDER BY ordinal"
        ) { try MailRecipient(address: $0["address"], progress: DeliveryProgress(row: &$0)) }
    }
}
