import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

struct MailNotification: MessageJob {
    static let kind = "mail_notification"
    let notification: Int64
    let user: User.ID
}

struct AskToConfirmMail: MessageJob {
    static let kind = "ask_to_confirm_mail"
    static let maxAttempts = 6
    let user: User.ID
}

struct NotificationMailer: Sendable {
    let store: Store
    let relay: MailRelay
    let log: Log
    /// The server's own address, for links. It never comes from a request.
    let origin: String

    func perform(_ job: MailNotification, _ attempt: JobAttempt) async throws {
        let (user, state, notification) = try await store.readInPresentLanguage { db in
            try (
                db.users.find(where: "id = \(job.user)"), db.notifications.notificationMail(of: job.user),
                db.notifications.list(where: "notifications.key = \(job.notification)", limit: 1).first
            )
        }
        guard let user, let notification, state == .on || notification.item.kind.isAlwaysMailed else { return }
        let mail = AutomaticMail.notification(notification.item, project: notification.projectName, origin: origin)
        try await relay.sendAutomatic(mail, to: user, at: store.clock(), in: attempt, log: log)
    }

    func perform(_ job: AskToConfirmMail, _ attempt: JobAttempt) async throws {
        let issued: (User, String)? = try await store.write { db, now in
            try db.users.find(
                where: "id = \(job.user) AND notification_mail = \(NotificationChannels.MailState.unconfirmed)"
            )
            .map { ($0, try AccountLink.confirmMail.issue(for: $0, origin: origin, in: db, at: now)) }
        }
        guard let (user, link) = issued else { return }
        let mail = AutomaticMail.addressConfirmation(for: user.name, link: link)
        try await relay.sendAutomatic(mail, to: user, at: store.clock(), in: attempt, log: log)
    }
}
