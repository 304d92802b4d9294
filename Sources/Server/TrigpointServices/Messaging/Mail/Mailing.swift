import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// Sends reports by e-mail, and tracks the delivery.
package struct Mailing: Sendable {
    /// The lowest role that may send mail.
    static let role = Role.viewer
    static let mailsPerHour = 30
    static let recipientsPerDay = 200
    /// A generous estimate of a copy's size.
    private static let bytesInCopy = 1_000_000

    let store: Store
    /// Nil when the server has no SMTP server.
    package let options: MailOptions?

    /// Returns what a mail with these reports would contain.
    package func preview(_ selection: ReportSelection, in slug: String, as caller: Caller) async throws
        -> [ReportSummary]
    {
        try await store.readInPresentLanguage {
            try $0.shares.summaries(of: selection.ids, in: $0.projects.find(slug, for: caller, needing: Self.role))
        }
    }

    package func send(_ request: MailRequest, in slug: String, as caller: Caller) async throws -> Mail {
        try await store.write { db, now in
            let (access, sender) = try (db.projects.find(slug, for: caller, needing: Self.role), caller.signedIn())
            guard let options else { throw Problem.mailUnavailable }
            let mail = try ValidMail(request)
            guard let key = try db.mails.insert(mail, from: sender, in: access, at: now) else {
                let earlier = try? db.mails.find(mail.id, in: access, at: now)
                guard let earlier, earlier.sender.id == sender.id, mail.hasContent(theSameAs: earlier) else {
                    throw Problem.mailIDReused
                }
                return earlier
            }

            let sizes = try db.mails.photoBytes(ofReports: mail.reports, in: access)
            guard sizes.count == mail.reports.count else {
                throw Problem.invalid("reports", "must all be in this project, and not in its bin")
            }
            try RateLimit(Self.mailsPerHour, per: .hours(1), for: "mail", "\(sender.id)").spend(in: db, at: now)
            let recipients = RateLimit(Self.recipientsPerDay, per: .days(1), for: "mail recipients", "\(sender.id)")
            for _ in mail.recipients { try recipients.spend(in: db, at: now) }

            let photos: SQL =
                "SELECT 1 FROM photos WHERE report_key IN (SELECT key FROM reports WHERE \(access.listedReports(among: mail.reports)))"
            let byteCount = try mail.style == nil ? sizes.reduce(0, +) : db.count(photos, upTo: .max) * Self.bytesInCopy
            if byteCount > options.maxAttachmentBytes {
                try db.mails.addLink(to: key, of: mail.reports, origin: caller.origin, in: access, at: now)
            }
            try db.mails.enqueue(mail.recipients, ofMail: key, origin: caller.origin, in: access, at: now)
            for report in mail.reports { try db.events.emit(.reportMailed, in: access, at: now, report: report) }
            return try db.mails.find(mail.id, in: access, at: now)
        }
    }

    package func mails(in slug: String, _ page: PageRequest, as caller: Caller) async throws -> Page<Mail> {
        try await store.read { db in
            try db.mails.list(
                where: "TRUE", in: db.projects.find(slug, for: caller, needing: Self.role), page, at: store.clock())
        }
    }

    package func mail(_ id: Mail.ID, in slug: String, as caller: Caller) async throws -> Mail {
        try await store.read {
            try $0.mails.find(id, in: $0.projects.find(slug, for: caller, needing: Self.role), at: store.clock())
        }
    }

    /// Revokes the mail's link, and cancels delivery to the recipients who are still pending.
    package func withdraw(_ id: Mail.ID, in slug: String, as caller: Caller) async throws -> Mail {
        try await store.write { db, now in
            let access = try db.projects.find(slug, for: caller, needing: Self.role)
            let mail: SQL = "mails WHERE \(access.visibleMails) AND mails.id = \(id)"
            try db.run("DELETE FROM shares WHERE secret_hash IN (SELECT share_hash FROM \(mail))")
            try db.run(
                """
                UPDATE mail_recipients SET \(DeliveryOutcome.failed("It was withdrawn.").assignments(at: now))
                WHERE mail_key IN (SELECT key FROM \(mail)) AND \(DeliveryProgress.isPending)
                """)
            try db.mails.clearSentLinks(where: "project_key = \(access.key) AND id = \(id)")
            return try db.mails.find(id, in: access, at: now)
        }
    }
}

extension Problem {
    static let mailUnavailable = Problem(
        409, .mailUnavailable, "No e-mail",
        "This server cannot send e-mail: it has no SMTP server. Use your device's share sheet instead."
    ).because("mail_unavailable")
    fileprivate static let mailIDReused = Problem(
        409, .mailIDReused, "Already sent", "An earlier version of this mail has gone under the same id. Send it anew.")
}
