import Curl
import Database
import TrigpointAPI

/// Lets people who have forgotten their password ask for a reset link by e-mail.
struct PasswordRecovery: Sendable {
    let store: Store
    let isAvailable: Bool

    /// Answers alike whether or not there is such an account, and whether or not a mail goes.
    func request(_ request: ResetRequest, as caller: Caller) async throws {
        guard isAvailable else { throw Problem.recoveryUnavailable }
        let login = try request.login.validLine("login", maxLength: 254, required: true)
        try await store.write { db, now in
            try RateLimit(10, per: .hours(1), for: "reset from", caller.address).spend(in: db, at: now)
            guard let user = try db.user(login: login) else { return }
            do {
                try RateLimit(3, per: .hours(1), for: "reset of", "\(user.id)").spend(in: db, at: now)
            } catch is RateLimit.Exceeded {
                return
            }
            try db.enqueue(SendResetLink(user: user.id), lane: SendResetLink.kind, at: now)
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

    func perform(_ job: SendResetLink, _ attempt: Attempt) async throws {
        let issued: (User, MailAddress, ResetLink)? = try await store.write { db, now in
            guard let user = try db.user(where: "id = \(job.user)"), let address = user.email.flatMap(MailAddress.init)
            else { return nil }
            return (user, address, try db.insertResetLink(for: user, origin: origin, at: now))
        }
        guard let (user, address, link) = issued else { return }
        let sender = relay.options.sender
        let headers: [MailHeader] = [
            .date(store.clock()), .messageID(Mail.ID(), from: sender), .from(sender, named: "Trigpoint"),
            .to([address]),
            .subject("Choose a new password for Trigpoint"), .automatic,
        ]
        let text = """
            Someone asked for a new password for your account, \(user.name). Choose one here:

            \(link.url)

            The link works once, within a day. If you did not ask, ignore this mail: your password stays as it is.

            """
        let outcome = try await relay.send(headers, [.text(text)], to: address, in: attempt)
        if case .failed(let cause) = outcome { log.error("reset link for \(user.name): \(cause)") }
        try outcome.throwIfPostponed()
    }
}

extension Problem {
    static let recoveryUnavailable = Problem(
        409, .mailUnavailable, "No e-mail", "This server cannot send e-mail. Ask an admin for a reset link.")
}
