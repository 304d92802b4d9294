import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// Lets people who have forgotten their password ask for a reset link by e-mail.
package struct PasswordRecovery: Sendable {
    let store: Store
    package let isAvailable: Bool

    /// Answers alike whether or not there is such an account, and whether or not a mail goes.
    package func request(_ request: ResetRequest, as caller: Caller) async throws {
        guard isAvailable else { throw Problem.recoveryUnavailable }
        let login = try request.login.validLine("login", maxLength: 254, required: true)
        try await store.write { db, now in
            try RateLimit(10, per: .hours(1), for: "reset from", caller.address).spend(in: db, at: now)
            guard let user = try db.users.find(login: login), user.isDeactivated != true else { return }
            guard try RateLimit(3, per: .hours(1), for: "reset of", "\(user.id)").allows(in: db, at: now) else {
                return
            }
            try db.jobs.enqueue(SendResetLink(user: user.id), lane: SendResetLink.kind, at: now)
        }
    }
}

struct SendResetLink: Job {
    static let kind = "send_reset_link"
    /// Ten minutes in all. Later than that, it would be a surprise.
    static let maxAttempts = 6
    let user: User.ID
}

/// Makes each link as it is sent, so that its secret is never stored.
struct ResetLinkSender: Sendable {
    let store: Store
    let relay: MailRelay
    let log: Log
    /// The server's own idea of its address. A request's `Host` would let a stranger choose where the secret goes.
    let origin: String

    func perform(_ job: SendResetLink, _ attempt: JobAttempt) async throws {
        let issued: (User, ResetLink)? = try await store.write { db, now in
            guard let user = try db.users.find(where: "id = \(job.user)"), user.email.flatMap(MailAddress.init) != nil
            else { return nil }
            return (user, try db.credentials.insertResetLink(for: user, origin: origin, at: now))
        }
        guard let (user, link) = issued else { return }
        let text = """
            Someone asked for a new password for your account, \(user.name). Choose one here:

            \(link.url)

            The link works once, within a day. If you did not ask, ignore this mail: your password stays as it is.

            """
        try await relay.sendAutomatic(
            text, subject: "Choose a new password for Trigpoint", to: user, at: store.clock(), in: attempt, log: log)
    }
}

extension Problem {
    package static let recoveryUnavailable = Problem(
        409, .mailUnavailable, "No e-mail", "This server cannot send e-mail. Ask an admin for a reset link.")
}
