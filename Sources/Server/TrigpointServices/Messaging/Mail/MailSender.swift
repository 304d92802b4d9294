import Curl
import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

struct SendMail: Job {
    static let kind = "send_mail"
    let recipient: Identifier<MailRecipient>
    /// The address under which the sender reached the server, in case the mail needs a link after all.
    var origin: String?
}

/// Builds and sends a queued mail. Each attempt builds it again, so reports deleted in the meantime are left out.
struct MailSender: Sendable {
    private struct QueuedMail: RowDecodable, Sendable {
        let key: Int64
        let project: ProjectKey
        let id: Mail.ID
        let sender: User.ID
        let recipient: MailAddress

        init(row: inout Row) throws {
            (key, project, id, sender) = try (row["key"], row["project_key"], row["id"], row["sender_id"])
            recipient = try row["address"]
        }
    }

    let store: Store
    let relay: MailRelay
    let copier: PhotoCopier
    /// The server's address, for a job that names none.
    let origin: String

    func perform(_ job: SendMail, _ attempt: JobAttempt) async throws {
        let queued: QueuedMail? = try await store.read { db in
            try db.row(
                """
                SELECT key, project_key, mails.id, sender_id, address
                FROM mail_recipients JOIN mails ON key = mail_key
                WHERE mail_recipients.id = \(job.recipient) AND \(DeliveryProgress.isPending)
                """)
        }
        guard let queued else { return }
        let outcome: DeliveryOutcome
        do {
            outcome = try await sendInSendersLanguage(queued, in: attempt)
        } catch is MailRelay.AttachmentsTooLarge {
            guard try await replaceAttachmentsWithLink(in: queued, for: job) else { return }
            outcome = try await sendInSendersLanguage(queued, in: attempt)
        }
        try await store.write { db, now in
            // If the mail was withdrawn during this attempt, keep that state, unless the mail was actually sent.
            let canUpdate: SQL = if case .sent = outcome { "TRUE" } else { DeliveryProgress.isPending }
            try db.run(
                """
                UPDATE mail_recipients SET \(outcome.assignments(at: now)), attempts = attempts + 1
                WHERE id = \(job.recipient) AND \(canUpdate)
                """)
            try db.mails.clearSentLinks(where: "key = \(queued.key)")
        }
        try outcome.throwIfPostponed()
    }

    /// Returns false if the mail has been withdrawn meanwhile.
    private func replaceAttachmentsWithLink(in queued: QueuedMail, for job: SendMail) async throws -> Bool {
        try await store.write { db, now in
            let pending: SQL = "mail_recipients WHERE id = \(job.recipient) AND \(DeliveryProgress.isPending)"
            guard try db.exists("SELECT 1 FROM \(pending)") else { return false }
            guard let access = try db.projects.membership(of: queued.sender, inProject: queued.project) else {
                return true
            }
            let mail = try db.mails.find(queued.id, in: access, at: now)
            if !mail.asLink {
                try db.mails.addLink(
                    to: queued.key, of: mail.reports, origin: job.origin ?? origin, in: access, at: now)
            }
            return true
        }
    }

    private func sendInSendersLanguage(_ queued: QueuedMail, in attempt: JobAttempt) async throws -> DeliveryOutcome {
        try await store.inLanguage(of: queued.sender) { try await send(queued, in: attempt) }
    }

    private func send(_ queued: QueuedMail, in attempt: JobAttempt) async throws -> DeliveryOutcome {
        let outgoing: OutgoingMail? = try await store.readInPresentLanguage { db in
            guard let access = try db.projects.membership(of: queued.sender, inProject: queued.project) else {
                return nil
            }
            let mail = try db.mails.find(queued.id, in: access, at: store.clock())
            let style = try db.mails.style(where: "key = \(queued.key)")
            var outgoing = OutgoingMail(
                mail: mail, access: access,
                reports: try db.shares.summaries(of: mail.reports, in: access, asCopies: style != nil),
                link: try db.value("SELECT unsent_link FROM mails WHERE key = \(queued.key)"))
            if !mail.asLink, let style {
                for report in outgoing.reports.map(\.report) {
                    for photo in report.photos {
                        outgoing.copies[photo.id] = try PhotoCopy(
                            of: photo, in: report, style: style, access: access, db)
                    }
                }
            }
            return outgoing
        }
        guard let outgoing else { return .failed("Its sender is no longer a member of the project.") }
        guard !outgoing.reports.isEmpty else { return .failed("Its reports have been deleted.") }
        guard !outgoing.mail.asLink || outgoing.mail.linkExpiresAt != nil else {
            return .failed("Its link has expired.")
        }
        var attachments: [Photo.ID: LocalFile] = [:]
        defer { withExtendedLifetime(attachments) {} }
        do {
            for photo in outgoing.attached {
                if let copy = outgoing.copies[photo.id] {
                    attachments[photo.id] = try await copier.make(copy)
                } else if let hash = photo.digest {
                    attachments[photo.id] = try await store.files.fetch(.original(hash))
                }
            }
        } catch  where !Task.isCancelled {
            return .temporaryFailure("Its photos could not be read.", in: attempt)
        }
        return try await relay.send(
            outgoing.headers(from: relay.options.sender), outgoing.parts(with: attachments), to: queued.recipient,
            in: attempt)
    }
}

/// A mail as its recipients get it.
struct OutgoingMail: Sendable {
    let mail: Mail
    let access: ProjectAccess
    let reports: [ReportSummary]
    let link: String?
    /// What is attached in place of the originals.
    var copies: [Photo.ID: PhotoCopy] = [:]

    func headers(from server: MailAddress) -> [MailHeader] {
        let replyTo = access.user?.email.flatMap(MailAddress.init).map { [MailHeader.replyTo($0)] }
        return [
            .date(mail.createdAt), .messageID(mail.id, from: server),
            .from(server, named: localized("\(senderName) via Trigpoint")),
            .to(mail.recipients.compactMap { MailAddress($0.address) }), .subject(mail.subject),
        ] + (replyTo ?? [])
    }

    private var senderName: String { access.user?.realName ?? mail.sender.name }

    var attached: [Photo] { mail.asLink ? [] : reports.photos }

    func parts(with files: [Photo.ID: LocalFile]) -> [MIMEPart] {
        [.text(text)]
            + attached.compactMap { photo in
                guard let file = files[photo.id], let type = photo.mediaType else { return nil }
                let name = MailHeader.attachment(named: photo.attachmentName)
                return .file(path: file.path, mediaType: type, headers: [name.encoded])
            }
    }

    var text: String {
        var paragraphs = [mail.message]
        if let link, let end = mail.linkExpiresAt {
            let lead = localized("The photos are too large to attach. Until \(end.readableDate) they are here:")
            paragraphs.append("\(lead)\n\(link)")
        }
        paragraphs.append(reports.plainText)
        let (sender, project) = (senderName, access.project.name)
        let signature = localized("Sent by \(sender) from the project \(project), with Trigpoint.")
        paragraphs.append("-- \n\(signature)\n")
        return paragraphs.compactMap(\.nonEmpty).joined(separator: "\n\n")
    }
}
