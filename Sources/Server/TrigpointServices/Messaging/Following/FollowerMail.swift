import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

struct AskToConfirmFollowing: Job {
    static let kind = "ask_to_confirm_following"
    static let maxAttempts = 6

    let follower: Follower
}

/// Mails a follower where their report stands, with the updates that they have not had yet.
struct MailFollower: Job {
    static let kind = "mail_follower"

    let follower: Follower
}

/// Tells a follower that the report has gone. Their row goes with it, so the job holds the address.
struct MailErasedByReporter: Job {
    static let kind = "mail_erased_by_reporter"

    let email, language, organisation, form: String
    let reference: Int?
}

extension NotificationMailer {
    func perform(_ job: MailErasedByReporter, _ attempt: JobAttempt) async throws {
        let mail = Language.$current.withValue(Language(rawValue: job.language) ?? .english) {
            let name = FollowedReport.name(forReference: job.reference)
            let text = localized(
                "The person who sent this report has erased it. If it is still there, please report it yourself:")
            return AutomaticMail(
                subject: localized("\(name): an update"), text: text + "\n" + origin + job.form,
                sender: job.organisation)
        }
        try await relay.sendAutomatic(
            mail, to: job.email, called: "a follower", at: store.clock(), in: attempt, log: log)
    }

    func perform(_ job: AskToConfirmFollowing, _ attempt: JobAttempt) async throws {
        let letter = try await letter(to: job.follower, isConfirmed: false) { followed, db in
            let link = origin + (try db.followers.makeLink(.confirm, for: job.follower))
            let lines = [
                localized("Someone asked for news of a report to \(followed.project.name) at this address."),
                localized("If that was you, confirm it here:"), link,
                localized("If you ignore this mail, no others will follow."),
            ]
            return AutomaticMail(
                subject: localized("\(followed.name): confirm your address"), text: lines.joined(separator: "\n\n"))
        }
        try await send(letter, in: attempt)
    }

    func perform(_ job: MailFollower, _ attempt: JobAttempt) async throws {
        let letter = try await letter(to: job.follower, isConfirmed: true) { followed, db in
            let link = origin + (try db.followers.makeLink(.mail, for: job.follower))
            let leave = origin + (try db.followers.makeLink(.unsubscribe, for: job.follower))
            let lines =
                [followed.summary, followed.progress] + followed.unsentUpdates.map(\.text) + [
                    localized("See your report with this private link:") + "\n" + link,
                    localized("Stop these mails:") + "\n" + leave,
                ]
            return AutomaticMail(
                subject: followed.isFixed
                    ? localized("\(followed.name): fixed") : localized("\(followed.name): an update"),
                text: lines.joined(separator: "\n\n"), unsubscribeURL: leave)
        }
        try await send(letter, in: attempt)
        guard let last = letter?.followed.unsentUpdates.last else { return }
        try await store.write { db, _ in
            try db.run(
                "UPDATE followers SET told_at = \(last.at) WHERE \(job.follower.rows) AND told_at IS NOT NULL")
        }
    }

    private typealias Letter = (mail: AutomaticMail, followed: FollowedReport)

    /// Writes a mail in the follower's language. Returns nil if they have left, or can no longer see the report.
    private func letter(
        to follower: Follower, isConfirmed: Bool,
        write: @escaping @Sendable (FollowedReport, Connection) throws -> AutomaticMail
    ) async throws -> Letter? {
        try await store.write { db, _ in
            let code: String? = try db.value("SELECT language FROM followers WHERE \(follower.rows)")
            if isConfirmed { try db.run("UPDATE followers SET awaits_mail = NULL WHERE \(follower.rows)") }
            guard let code, let followed = try FollowedReport(by: follower, db),
                followed.isEmailConfirmed == isConfirmed
            else { return nil }
            var mail = try Language.$current.withValue(Language(rawValue: code) ?? .english) { try write(followed, db) }
            mail.sender = followed.project.organisation
            return (mail, followed)
        }
    }

    private func send(_ letter: Letter?, in attempt: JobAttempt) async throws {
        guard let (mail, followed) = letter, let address = followed.email else { return }
        try await relay.sendAutomatic(
            mail, to: address, called: "a follower of \(followed.report.id)", at: store.clock(), in: attempt, log: log)
    }
}

extension FollowedReport {
    fileprivate var unsentUpdates: [(text: String, at: Timestamp)] {
        let news: [(text: String, at: Timestamp)] =
            updates.filter(\.isPublic).map { ($0.text, $0.createdAt) } + messages.map { ($0.text, $0.at) }
        return news.filter { item in toldAt.map { item.at > $0 } == true }.sorted { $0.at < $1.at }
    }
}

extension Project {
    /// The name that the public knows the project's organisation by.
    package var organisation: String { letterhead?.firm.nonEmpty ?? name }
}
