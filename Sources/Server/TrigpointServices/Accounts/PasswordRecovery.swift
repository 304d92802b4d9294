import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// Lets people who have forgotten their password ask for a reset link by e-mail.
package struct PasswordRecovery: Sendable {
    let store: Store
    package let isAvailable: Bool

    /// Queues an e-mail with a reset link. The response does not reveal whether the account exists or a mail is sent.
    package func request(_ request: ResetRequest, as caller: Caller) async throws {
        guard isAvailable else { throw Problem.recoveryUnavailable }
        let login = try request.login.validLine("login", maxLength: 254, required: true)
        try await store.write { db, now in
            try RateLimit(10, per: .hours(1), for: "reset from", caller.address).spend(in: db, at: now)
            guard let user = try db.users.find(login: login), user.isDeactivated != true else { return }
            guard try RateLimit(3, per: .hours(1), for: "reset of", "\(user.id)").spendIfAllowed(in: db, at: now) else {
                return
            }
            try db.jobs.enqueue(SendResetLink(user: user.id), lane: SendResetLink.kind, at: now)
        }
    }
}

struct SendResetLink: MessageJob {
    static let kind = "send_reset_link"
    /// The retries span ten minutes. A mail that arrived later would surprise the user.
    static let maxAttempts = 6
    let user: User.ID
}

/// Performs `SendResetLink` jobs. It creates each link just before sending it, so that the secret is never stored.
struct ResetLinkSender: Sendable {
    let store: Store
    let relay: MailRelay
    let log: Log
    /// The server's configured base URL. Using a request's `Host` would let an attacker choose where the link leads.
    let origin: String

    func perform(_ job: SendResetLink, _ attempt: JobAttempt) async throws {
        let issued: (User, ResetLink)? = try await store.write { db, now in
            guard let user = try db.users.find(where: "id = \(job.user)"), user.email.flatMap(MailAddress.init) != nil
            else { return nil }
            return (user, try db.credentials.insertResetLink(for: user, origin: origin, at: now))
        }
        guard let (user, link) = issued else { return }
        let mail = AutomaticMail.passwordReset(for: user.name, link: link.url)
        try await relay.sendAutomatic(mail, to: user, at: store.clock(), in: attempt, log: log)
    }
}

extension Problem {
    package static let recoveryUnavailable = Problem(
        409, .mailUnavailable, "No e-mail", "This server cannot send e-mail. Ask an admin for a reset link."
    ).because("mail_unavailable")
}
