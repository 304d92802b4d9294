import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// Mails a winner at the contact that they gave, if that is an e-mail address.
struct MailWinner: MessageJob {
    static let kind = "mail_winner"

    let report: Int64
    let user: User.ID
}

extension NotificationMailer {
    func perform(_ job: MailWinner, _ attempt: JobAttempt) async throws {
        let letter: (AutomaticMail, String)? = try await store.readInPresentLanguage { db in
            let isNews: SQL =
                "notifications.user_id = \(job.user) AND notifications.report_key = \(job.report) AND notifications.kind = \(InboxItem.Kind.result)"
            guard let news = try db.notifications.list(where: isNews, limit: 1).first,
                let access = try db.followers.subject(of: Follower(report: job.report, user: job.user))?.access,
                let entrant = try db.entrants.find(job.user, in: access)
            else { return nil }
            let lines = [localized("Dear \(entrant.realName),"), news.item.text, origin + news.item.url]
            let mail = AutomaticMail(
                subject: localized("You have won in \(news.projectName)").asLine(maxLength: 150),
                text: lines.joined(separator: "\n\n"), sender: access.payload.organisation)
            return (mail, entrant.contact)
        }
        guard let (mail, contact) = letter else { return }
        try await relay.sendAutomatic(
            mail, to: contact, called: job.user.description, at: store.clock(), in: attempt, log: log)
    }
}
