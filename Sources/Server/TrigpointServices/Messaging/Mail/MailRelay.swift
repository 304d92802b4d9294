import Curl
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// Sends messages through the operator's SMTP server.
struct MailRelay: Sendable {
    /// The SMTP server does not take a mail with these attachments.
    struct AttachmentsTooLarge: Error {}

    static let concurrency = 8

    private static let timeout = Duration.minutes(4)

    let options: MailOptions
    private let curl = Curl(label: "mail", width: concurrency)

    /// Sends a plain-text mail from the server itself. A permanent failure is only logged, as no user awaits it.
    func sendAutomatic(
        _ mail: AutomaticMail, to user: User, at now: Timestamp, in attempt: JobAttempt, log: Log
    ) async throws {
        try await sendAutomatic(mail, to: user.email ?? "", called: user.name, at: now, in: attempt, log: log)
    }

    /// - Parameter name: What the log calls the recipient.
    func sendAutomatic(
        _ mail: AutomaticMail, to email: String, called name: String, at now: Timestamp, in attempt: JobAttempt,
        log: Log
    ) async throws {
        guard let address = MailAddress(email) else { return }
        let headers: [MailHeader] =
            [
                .date(now), .messageID(Mail.ID(), from: options.sender), .from(options.sender, named: mail.sender),
                .to([address]), .subject(mail.subject), .automatic,
            ] + (mail.unsubscribeURL.map(MailHeader.unsubscribing) ?? [])
        let outcome = try await send(headers, [.text(mail.text)], to: address, in: attempt)
        if case .failed(let cause) = outcome { log.error("mail to \(name): \(cause)") }
        try outcome.throwIfPostponed()
    }

    /// Sends a mail to one recipient, so that each recipient has their own outcome.
    ///
    /// - Throws: `AttachmentsTooLarge`, or else only on cancellation.
    func send(
        _ headers: [MailHeader], _ parts: [MIMEPart], to recipient: MailAddress, in attempt: JobAttempt
    ) async throws -> DeliveryOutcome {
        let hasAttachments = parts.contains { if case .file = $0 { true } else { false } }
        do {
            try await curl.sendMail(
                headers: headers.map(\.encoded), parts: parts, from: options.sender.description,
                to: recipient.description, through: options.server, timeout: Self.timeout)
            return .sent
        } catch CurlError.overSizeLimit(let limit) {
            if hasAttachments { throw AttachmentsTooLarge() }
            return .failed("The mail server takes at most \(limit.asByteCount).")
        } catch CurlError.refused(let reply) {
            // 5.3.4 and 5.2.3 are RFC 3463's codes for a message that is too long, which some send with 550 or 554.
            if hasAttachments, reply.starts(with: /552|5\d\d.5\.(3\.4|2\.3)\b/) { throw AttachmentsTooLarge() }
            let shown = String(reply.withoutControlCharacters.unicodeScalars.prefix(300))
            let cause = "The mail server answered “\(shown)”."
            return reply.hasPrefix("5") ? .failed(cause) : .temporaryFailure(cause, in: attempt)
        } catch let error as CurlError {
            return .temporaryFailure("The mail could not be handed to the mail server: \(error).", in: attempt)
        }
    }
}
